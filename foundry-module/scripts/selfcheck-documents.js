/** Checks that give the module's own orders to temporary documents, and read its own reports back. */

import { ICON, ID } from "./common.js";
import { connection } from "./connection.js";
import { characterOf, lastApplied, readSetting, writeSetting } from "./documents.js";
import { matchEffects, moveTracker, placeToken, postCard } from "./orders.js";
import * as report from "./report.js";
import { AS_SCRATCH, isScratch } from "./scratch.js";
import { witnessed } from "./selfcheck-menu.js";
import { SETTING, fired, listen, need, same, scratch, until } from "./selfcheck-trial.js";
import { changeSheet } from "./sheets.js";

const COUNT = `flags.${ID}.count`;

/** @param {string} uuid @param {object} part */
const order = (uuid, part) => matchEffects({ uuid, add: [], update: [], remove: [], ...part });
/** @param {"Actor" | "Item"} kind */
const anyType = (kind) => game.documentTypes[kind].find((type) => type !== "base") ?? "base";
/** @param {any} actor */
const countOn = (actor) => foundry.utils.getProperty(actor._source, COUNT);

/** @type {Record<string, import("./selfcheck-trial.js").Check>} */
export const DOCUMENT_CHECKS = {
  async settings() {
    /** @type {unknown[]} */
    const carried = [];
    listen("preUpdateSetting", ({ key }, _, options) => {
      if (key === SETTING) options.diff = false;
    });
    listen("updateSetting", ({ key }, _, options) => key === SETTING && carried.push(options[ID]));
    for (const n of [1, 2, 3]) await writeSetting(SETTING, Math.min(n, 2), { [ID]: n });
    same("game.settings.set, onChange", [readSetting(SETTING), witnessed.get("set")], [2, 2]);
    same("game.settings.settings.has", readSetting(`${ID}.none`) ?? null, null);
    await fired("createSetting", "updateSetting");
    same("preUpdateSetting, options", carried, [2, 3]);
  },

  async actor(made) {
    const actor = (made.actor = await Actor.create(scratch({ type: anyType("Actor") })));
    const uuid = String(actor?.uuid);
    /** @type {unknown[]} */
    const seen = [];
    listen("updateActor", (changed, change, options) => {
      if (changed === actor && foundry.utils.hasProperty(change, COUNT))
        seen.push(options[ID]?.seen);
    });
    for (const number of [1, 1, 2]) await changeSheet({ uuid, number, by: { [COUNT]: 3 } });
    same("actor.update", [countOn(actor), actor && lastApplied(actor, uuid)], [6, 2]);
    await fired("createActor", "updateActor");
    same("preUpdateActor, options", seen, [0, 1]);
  },

  owners({ actor }) {
    const player = game.users.find((user) => !user.isGM);
    const { id } = need(player, "alone");
    // A copy that is never saved, so that the player does not see it.
    const owned = need(actor, "earlier").clone({ ownership: { [id]: 3 } });
    const owners = [actor, owned].map((one) => report.actorFact(one, actor.uuid).owners);
    same("testUserPermission", owners, [[], [id]]);
  },

  async items({ actor }) {
    const data = scratch({ type: anyType("Item"), effects: [{ name: "1", transfer: true }] });
    const [item] = await need(actor, "earlier").createEmbeddedDocuments("Item", [data]);
    await item.update({ name: "2" });
    same("actor.items", actor.items.get(item.id)?._source.name, "2");
    const [effect] = item.effects;
    const lists = [actor.appliedEffects, [...actor.allApplicableEffects()]];
    for (const list of lists) same("appliedEffects", list.includes(effect), true);
    same("effect.parent", [effect.parent === item, item.parent.documentName], [true, "Actor"]);
    await item.delete();
    await fired("createItem", "updateItem", "deleteItem");
  },

  async effects({ actor }) {
    const { uuid } = need(actor, "earlier");
    const ours = () => report.actorFact(actor, uuid).effects.filter((e) => e.ours === "probe");
    const read = () => ours().map((e) => [e.name, e.img, e.statuses, e.disabled]);
    const statuses = [`${ID}-probe`];
    const data = { name: "1", img: ICON, statuses, flags: { [ID]: { status: "probe" } } };
    await order(uuid, { add: [{ ...data, origin: uuid }] });
    same("createEmbeddedDocuments", read(), [["1", ICON, statuses, false]]);
    const effect = actor.effects.get(ours()[0].id);
    same("origin", effect.origin, uuid);
    if (game.release.generation < 14) same("isTemporary", effect.isTemporary, true);
    else same("showIcon", effect.showIcon, 2);
    await order(uuid, { update: [{ _id: effect.id, name: "2", img: ICON }] });
    same("updateEmbeddedDocuments", read(), [["2", ICON, statuses, false]]);
    await order(uuid, { remove: [effect.id] });
    same("deleteEmbeddedDocuments", read(), []);
    await fired("createActiveEffect", "updateActiveEffect", "deleteActiveEffect");
  },

  async changes({ actor }) {
    const { uuid } = need(actor, "earlier");
    const data = { name: "1", img: ICON, flags: { [ID]: { bearing: "probe" } } };
    /** @param {number} value */
    const adding = (value) => ({ ...data, changes: [{ key: COUNT, value }] });
    const ours = () => report.actorFact(actor, uuid).effects.filter((effect) => effect.bearing);
    const lent = () => foundry.utils.getProperty(actor, COUNT);
    await actor.setFlag(ID, "count", 10);
    await order(uuid, { add: [adding(2)] });
    const [first, _id] = [lent(), String(ours()[0].id)];
    await order(uuid, { update: [{ ...adding(-3), _id }] });
    const [second, { adds }] = [lent(), ours()[0]];
    const applied = actor.appliedEffects.includes(actor.effects.get(_id));
    await order(uuid, { remove: [_id] });
    same("changes", [first, second, lent(), adds, applied], [12, 7, 10, { [COUNT]: -3 }, true]);
  },

  async status({ actor }) {
    const { uuid } = need(actor, "earlier");
    const timed = CONFIG.statusEffects.find((status) => status.duration);
    const { id } = need(timed ?? CONFIG.statusEffects[0], "nothing");
    await order(uuid, { switch: [{ id, status: "own" }] });
    // A game system may not wait for its own write.
    const ours = () => report.actorFact(actor, uuid).effects.find((e) => e.ours === "own");
    const made = await until("toggleStatusEffect, preCreateActiveEffect", ours);
    const effect = actor.effects.get(made.id);
    const { value, seconds, rounds, turns } = effect._source.duration;
    const on = [actor.statuses.has(id), effect.active, value ?? seconds ?? rounds ?? turns ?? null];
    await order(uuid, { remove: [effect.id] });
    same(`${id}: on, active, duration`, on, [true, true, null]);
    same(`${id}: on`, actor.statuses.has(id), false);
  },

  async scene(made) {
    need(game.scenes.active, "noScene");
    const grid = { size: 80, distance: 2, units: "m" };
    const area = { width: 1600, height: 1600, padding: 0, grid: { ...grid, type: 1 } };
    made.scene = await Scene.create(scratch({ ...area, navigation: false, active: false }));
    const { scene } = made;
    await scene.update({ name: `${scene.name} 2` });
    const door = { c: [800, 0, 800, 400], door: 1, dir: 1, threshold: { sight: 4 } };
    const walls = await scene.createEmbeddedDocuments("Wall", [door, door]);
    await walls[0].update({ ds: 1 });
    await walls[1].delete();
    const { size, distance, units, square, bounds, walls: read } = report.sceneFact(scene);
    same("scene.grid", { size, distance, units }, grid);
    same("scene.grid.type", square, true);
    same("scene.dimensions.sceneRect", bounds, [0, 0, 1600, 1600]);
    const wall = { c: door.c, sight: 20, move: 20, dir: 1, open: true, threshold: 4 };
    same("scene.walls", read, [{ ...wall, levels: read[0]?.levels }]);
    await fired("createScene", "updateScene", "createWall", "updateWall", "deleteWall");
  },

  async regions({ scene }) {
    /** @param {number} x @param {number} width */
    const square = (x, width) => ({ type: "rectangle", x, y: x, width, height: width });
    const data = scratch({ shapes: [square(0, 80)] });
    const [region] = await need(scene, "earlier").createEmbeddedDocuments("Region", [data]);
    const shapes = [square(0, 400), { ...square(100, 50), hole: true }];
    await region.update({ shapes, elevation: { top: 3 } });
    const [{ polygons, bottom, top, topInclusive }] = report.sceneFact(scene).regions;
    await region.delete();
    const spans = polygons.map((points) => `${Math.min(...points)}-${Math.max(...points)}`);
    same("region.polygons", spans.sort(), ["0-400", "100-150"]);
    same("region.elevation", [bottom, top], [null, 3]);
    same("topInclusive", typeof topInclusive === "boolean", game.release.generation >= 14);
    await fired("createRegion", "updateRegion", "deleteRegion");
  },

  async tokens(made) {
    const { actor, scene } = need(made.actor && made.scene && made, "earlier");
    const data = [true, false, false].map((actorLink) => scratch({ actorId: actor.id, actorLink }));
    const [linked, unlinked, spare] = await scene.createEmbeddedDocuments("Token", data);
    await spare.delete();
    made.tokens = [linked, unlinked];
    const { uuid } = unlinked;
    same("actorLink", [characterOf(linked), characterOf(unlinked)], [actor.uuid, uuid]);
    const { base, applied } = report.actorFact(unlinked.actor, uuid);
    same("actor.token", [base, applied], [actor.uuid, 0]);
    const before = Number(countOn(actor) ?? 0);
    await changeSheet({ uuid, number: 1, by: { [COUNT]: 1 } });
    await order(uuid, { add: [scratch()] });
    same("token.actor", [countOn(unlinked.actor), countOn(actor) ?? 0], [before + 1, before]);
    same("token.actor.effects", unlinked.actor.effects.size - actor.effects.size, 1);
    await fired("createToken", "deleteToken", "updateActor", "createActiveEffect");
  },

  async move({ tokens }) {
    const [token] = need(tokens, "earlier");
    await placeToken({ uuid: token.uuid, number: 1, update: { x: 240, y: 160, elevation: 1.5 } });
    await placeToken({ uuid: token.uuid, number: 1, update: { x: 0 } });
    const fact = report.tokenFact(token);
    const due = { x: 240, y: 160, elevation: 1.5, width: 1, height: 1, hidden: false, applied: 1 };
    for (const [key, value] of Object.entries(due)) same(key, Object(fact)[key], value);
    same("disposition", [-2, -1, 0, 1].includes(Number(fact.disposition)), true);
    if (game.release.generation >= 14) same("level", fact.level !== undefined, true);
    await placeToken({ uuid: token.uuid, number: 2, update: { x: 880 }, through: true });
    same("constrainOptions", report.tokenFact(token).x, 880);
    await fired("updateToken");
  },

  // Never active, and never begun by Foundry's own call, which would set off the game system.
  async combat(made) {
    const { scene, tokens } = made;
    const combatants = need(/** @type {TokenDocument[]} */ (tokens), "earlier").map((token, n) => {
      return { tokenId: token.id, sceneId: scene.id, actorId: token.actorId, initiative: 2 - n };
    });
    const data = { scene: scene.id, active: false, round: 1, turn: 0, combatants, ...AS_SCRATCH };
    const combat = /** @type {any} */ (made.combat = await Combat.create(Object(data)));
    const { id, tokenId } = combat.turns[1];
    await combat.update({ turn: 1 });
    const claim = { id: foundry.utils.randomID(), combat: combat.uuid, round: 1, slot: id };
    if (connection.wanted.claims) await moveTracker({ ...claim, claimant: id });
    const token = `${scene.uuid}.Token.${tokenId}`;
    const due = { combat: combat.uuid, round: 1, combatant: id, token };
    same("combat.combatant", report.turnOf(combat), due);
    same("combat.started, combat.scene", [combat.started, combat.scene === scene], [true, true]);
    await combat.combatants.get(id).update({ hidden: true });
    const reported = [...report.gather([]).values()].filter((fact) => fact.includes(scene.id));
    same("gather", reported.length, 0);
    await fired("createCombat", "updateCombat", "updateCombatant");
  },

  // Within one round, since a new one moves the clock.
  async advance({ combat }) {
    need(!CONFIG.time.turnTime, "timed");
    await need(combat, "earlier").update({ turn: 0 });
    const [first, second] = report.trackerFact(combat).places;
    const turn = { combat: combat.uuid, round: 1, slot: String(first.id) };
    for (let n = 0; n < 2; n++) await moveTracker({ ...turn, id: foundry.utils.randomID() });
    await until("combat.nextTurn", () => combat.turn === 1);
    same("combat.turns", [combat.round, report.trackerFact(combat).places], [1, [second, first]]);
    same("combatant.defeated", first.defeated, false);
    const undone = { ...turn, slot: String(second.id), back: turn };
    await moveTracker({ ...undone, id: foundry.utils.randomID() });
    same("combat.turn", combat.turn, 0);
  },

  async cards() {
    const id = foundry.utils.randomID();
    const button = `<button type="button" data-do="1" data-args="{}"><img src="${ICON}"></button>`;
    const content = `<p class="kl-probe">${button}</p>`;
    const card = { id, alias: "Kyberlink", content, actions: [] };
    /** @type {any[]} */
    const [audience, authors] = [[], []];
    // A real card is for everyone. This one is whispered to the GM at the last moment.
    listen("preCreateChatMessage", (message, data) => {
      if (data._id !== id) return;
      audience.push(...message.whisper);
      message.updateSource({ whisper: [game.user.id], ...AS_SCRATCH });
    });
    listen("renderChatMessageHTML", (message, html) => {
      const kept = html.querySelector(".message-content .kl-probe [data-do][data-args] img[src]");
      if (message.id === id && kept) authors.push(message.author?.isGM);
    });
    try {
      await postCard({ ...card, new: true });
      same("keepId, whisper", [game.messages.has(id), audience], [true, []]);
      await until("renderChatMessageHTML", () => authors[0]);
      await postCard({ ...card, content: "2" });
      same("message.update", game.messages.get(id)?.content, "2");
    } finally {
      await postCard({ ...card, remove: true });
    }
    await fired("createChatMessage", "updateChatMessage", "deleteChatMessage");
  },

  async notes(made) {
    const speaker = { scene: null, token: null, actor: need(made.actor, "earlier").id };
    const { id } = game.user;
    /** @type {unknown[]} */
    const posters = [];
    listen("createChatMessage", (posted, _, user) => isScratch(posted) && posters.push(user));
    const data = { content: "1", speaker, whisper: [id], ...AS_SCRATCH };
    const message = /** @type {any} */ (made.message = await ChatMessage.create(data));
    const fact = report.messageFact(message);
    same("message.toObject", [fact.author, fact.speaker, fact.private], [id, speaker, true]);
    same("createChatMessage, blind", [posters, message.toObject().blind], [[id], false]);
    const drawn = `.chat-message[data-message-id="${message.id}"]`;
    await until(".chat-message", () => document.querySelector(drawn));
    await message.setFlag(ID, "notes", ["1"]);
    await until("setFlag, getFlag", () => document.querySelector(`${drawn} .kl-notes`));
  },

  // Players would be shown even a whispered roll, so this reads one that is there.
  rolls() {
    const message = need(game.messages.filter(({ rolls }) => rolls.length > 0).pop(), "noRoll");
    same("message.rolls", typeof JSON.parse(String(message.toObject().rolls[0])), "object");
  },
};
