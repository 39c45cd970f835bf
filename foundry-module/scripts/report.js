/** Describes the world to the server: the scenes in play, their tokens, and those tokens' actors. */

import { ID } from "./common.js";
import { connection } from "./connection.js";
import { countedSoFar } from "./counts.js";
import { actorAt, addedBy, characterOf, lastApplied, readSetting, sceneOf } from "./documents.js";
import { isBeingEdited } from "./editing.js";
import { isScratch } from "./scratch.js";

const PART_LENGTH = 500_000;
const LONGEST_TEXT = 1000; // sheets hold notes and even pictures, which no rule reads
const LONGEST_MESSAGE = 20_000;
const DOOR_OPEN = 1;
const SQUARE_GRID = 1;

/** Each fact as JSON, under "kind uuid". @typedef {Map<string, string>} Facts */

/** @param {string[]} watch Actors and tokens that the server needs wherever they are. */
export function gather(watch) {
  /** @type {Facts} */
  const facts = new Map();
  /** @param {string} key @param {object} fact */
  const put = (key, fact) => facts.set(key, shortened(fact, LONGEST_TEXT));
  const combats = game.combats.filter((combat) => combat.started && !isScratch(combat));
  const tracked = trackedCombat(combats);
  const characters = new Set(watch);
  for (const scene of scenesInPlay(watch, combats)) {
    put(`scenes ${scene.uuid}`, sceneFact(scene));
    for (const token of scene.tokens.filter(({ actor }) => !isScratch(actor))) {
      const character = characterOf(token);
      put(`tokens ${token.uuid}`, { ...tokenFact(token), scene: scene.uuid, actor: character });
      if (token.actor) characters.add(character);
      else put(`actors ${character}`, { name: token.name, system: {}, bare: true });
    }
  }
  for (const uuid of characters) {
    const actor = actorAt(uuid);
    if (actor) put(`actors ${uuid}`, actorFact(actor, uuid));
  }
  put("world", {
    system: game.system.id,
    time: game.time.worldTime,
    existing: [...game.actors, ...game.scenes, ...game.combats]
      .filter((existing) => !isScratch(existing))
      .map((existing) => existing.uuid),
    paused: game.paused,
    combats: combats.map(turnOf),
    tracker: tracked && trackerFact(tracked),
    fighting: combats.some(({ scene }) => !scene || viewedScenes().includes(scene)),
    ruleset: game.settings.get(ID, "ruleset"),
    mark: game.settings.get(ID, "mark"),
    settings: Object.fromEntries(connection.wanted.settings.map((id) => [id, readSetting(id)])),
    counted: countedSoFar(),
    statuses: CONFIG.statusEffects.map((status) => status.id),
  });
  return facts;
}

/** @param {object} fact @param {number} longest For each text in it. */
function shortened(fact, longest) {
  return JSON.stringify(fact, (_, v) => (typeof v === "string" ? v.slice(0, longest) : v));
}

/** @param {ChatMessage} message */
export function messageFact(message) {
  const stored = message.toObject();
  const { author, speaker, whisper, blind } = stored;
  const readable = { ...stored, rolls: stored.rolls.map((roll) => JSON.parse(String(roll))) };
  const parts = {};
  for (const path of connection.wanted.message) copy(readable, path.split("."), parts);
  return {
    id: message.id,
    author,
    speaker: { scene: speaker.scene, token: speaker.token, actor: speaker.actor },
    private: blind || whisper.length > 0,
    parts: JSON.parse(shortened(parts, LONGEST_MESSAGE)),
    online: game.users.filter((user) => user.active).map((user) => user.id),
  };
}

/** What differs, in parts that each fit a message. @param {Facts} facts @param {Facts} sent */
export function differences(facts, sent) {
  /** @type {Record<string, any>[]} */
  const parts = [{}];
  let length = 0;
  for (const key of new Set([...facts.keys(), ...sent.keys()])) {
    const json = facts.get(key) ?? "null";
    if (json === sent.get(key)) continue;
    if (length > PART_LENGTH) length = 0;
    if (!length && Object.keys(parts[0]).length) parts.push({});
    length += json.length;
    const [kind, uuid] = key.split(" ");
    const part = parts[parts.length - 1];
    if (uuid) (part[kind] ??= {})[uuid] = JSON.parse(json);
    else part[kind] = JSON.parse(json);
  }
  return parts;
}

/** @param {Combat} combat @returns {Turn} */
export function turnOf(combat) {
  const { combatant, round } = combat;
  const { claims } = connection.wanted;
  /** @param {Combatant | null | undefined} who */
  const takenBy = (who) => ({ combatant: who?.id, token: who?.token?.uuid });
  const turn = { combat: combat.uuid, round };
  if (!combatant || !claims || !readSetting(claims.setting))
    return { ...turn, ...takenBy(combatant) };
  // A slot belongs to whoever claims it, and not to the combatant who rolled it.
  const id = foundry.utils.getProperty(combat, `${claims.path}.${round}.${combatant.id}`);
  const claimant = typeof id === "string" && combat.combatants.get(id);
  return { ...turn, ...(claimant ? takenBy(claimant) : { combatant: `slot ${combatant.id}` }) };
}

/** @param {Combat} combat */
export function trackerFact({ uuid, turns, turn }) {
  const order = [...turns.slice(turn ?? 0), ...turns.slice(0, turn ?? 0)];
  const places = order.map(({ id, token, defeated }) => ({ id, token: token?.uuid, defeated }));
  return { combat: uuid, places, turn };
}

/** A fight goes on while the GM looks at another scene, but not one that everybody has left. @param {Combat[]} started */
function trackedCombat(started) {
  if (game.combat?.started) return game.combat;
  const watched = started.find(({ scene }) => !scene || viewedScenes().includes(scene));
  return watched ?? game.combat ?? started.find(({ scene }) => scene === game.scenes.active);
}

function viewedScenes() {
  const ids = game.users.filter((user) => user.active).map((user) => user.viewedScene);
  return [canvas.scene, ...ids.map((id) => (id ? game.scenes.get(id) : null))];
}

/** @param {string[]} watch @param {Combat[]} combats */
function scenesInPlay(watch, combats) {
  const scenes = [
    game.scenes.active,
    ...viewedScenes(),
    ...combats.flatMap((combat) => combat.combatants.map((combatant) => combatant.token?.parent)),
    ...watch.map(sceneOf),
  ];
  return new Set(scenes.filter((scene) => !!scene).filter((scene) => !isScratch(scene)));
}

/** @param {Scene} scene */
export function sceneFact(scene) {
  const { size, distance, units, type } = scene.grid;
  const { x, y, width, height } = scene.dimensions.sceneRect;
  const walls = scene.walls.map((wall) => ({
    c: wall.c,
    sight: wall.sight,
    move: wall.move,
    dir: wall.dir,
    open: Boolean(wall.door) && wall.ds === DOOR_OPEN,
    threshold: wall.threshold?.sight,
    levels: foundry.utils.getProperty(wall._source, "levels"), // from version 14
  }));
  const grid = { size, distance, units: units ?? "", square: type === SQUARE_GRID };
  const bounds = [x, y, x + width, y + height];
  return { name: scene.name, ...grid, walls, bounds, regions: scene.regions.map(regionFact) };
}

/** Foundry works out what its shapes come to, whatever their kind. @param {RegionDocument} region */
function regionFact({ uuid, name, polygons, _source }) {
  const { bottom, top } = _source.elevation;
  // These two are from version 14.
  const [topInclusive, levels] = ["elevation.topInclusive", "levels"].map((path) =>
    foundry.utils.getProperty(_source, path),
  );
  const outlines = polygons.map(({ points }) => points);
  return { uuid, name, polygons: outlines, bottom, top, topInclusive, levels };
}

/** @param {TokenDocument} token */
export function tokenFact(token) {
  // The token's own x and y glide along with its animation. The source has where it will stop.
  const { x, y, elevation, width, height } = token._source;
  const { name, hidden, disposition } = token;
  const level = foundry.utils.getProperty(token._source, "level"); // from version 14
  const applied = lastApplied(token, token.uuid);
  return { name, x, y, elevation, width, height, hidden, disposition, level, applied };
}

/** Its game system's data, cut down to the paths. @param {Actor | Item} holder @param {string[]} paths */
function excerpt(holder, paths) {
  const parts = {};
  for (const path of paths) {
    const keys = path.split(".");
    copy(keys[0] === "_source" ? { _source: holder._source.system } : holder.system, keys, parts);
  }
  return parts;
}

/** @param {any} from @param {string[]} keys "*" stands for every key. @param {Record<string, any>} into */
function copy(from, [key, ...rest], into) {
  for (const name of key === "*" ? Object.keys(from) : [key]) {
    const value = from[name];
    if (!rest.length) into[name] = value;
    else if (value && typeof value === "object") copy(value, rest, (into[name] ??= {}));
  }
}

/** @param {Actor} actor @param {string} uuid */
export function actorFact(actor, uuid) {
  const owners = game.users.filter((user) => !user.isGM && actor.testUserPermission(user, "OWNER"));
  const { paths, items } = connection.wanted;
  const applied = actor.appliedEffects;
  /** @param {Item} item */
  const effectsOf = (item) =>
    applied.filter((one) => one.parent === item || one.origin?.endsWith(`Item.${item.id}`));
  return {
    name: actor.name,
    type: actor.type,
    base: actor.token ? `Actor.${actor.token.actorId}` : null,
    system: excerpt(actor, paths),
    items: Object.entries(items).flatMap(([type, fields]) =>
      actor.items
        .filter((item) => item.type === type)
        .map((item) => ({
          name: item.name,
          type,
          system: excerpt(item, fields),
          adds: addedBy(effectsOf(item)),
        })),
    ),
    owners: owners.map((user) => user.id),
    effects: actor.effects.map(effectFact),
    editing: isBeingEdited(actor),
    applied: lastApplied(actor, uuid),
  };
}

/** @param {ActiveEffect} effect */
function effectFact(effect) {
  const { id, name, img } = effect;
  const [ours, bearing, digest] = /** @type {const} */ (["status", "bearing", "digest"]).map(
    (key) => effect.getFlag(ID, key)?.toString(),
  );
  // From version 14, one whose time has run out stays on the actor.
  const disabled = ours ? effect.disabled : !effect.active;
  const adds = bearing ? addedBy([effect]) : undefined;
  return { id, statuses: [...effect.statuses], disabled, name, img, ours, bearing, digest, adds };
}
