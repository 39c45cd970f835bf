// Applies what the server announces, and fires the hooks that Foundry fires in every tab.

import { Actor } from "./actor.js";
import { draw, prune } from "./canvas.js";
import { ChatMessage } from "./chat-message.js";
import { Combat } from "./combat.js";
import { send } from "./connection.js";
import { find, fromUuidSync, load } from "./document.js";
import { Hooks } from "./hooks.js";
import { Macro } from "./macro.js";
import { deliver } from "./module-socket.js";
import { Scene } from "./scene.js";
import { me, refresh, session, world } from "./session.js";
import { receiveSetting } from "./settings.js";
import { User } from "./user.js";

/** @import { Data } from "./utils.js" */

/** In the order that they depend on each other. */
const ROOTS = { User, Actor, Scene, Combat, ChatMessage, Macro };

/** @param {Data} welcome */
export function loadWorld({ userId, viewing, table, games, world: stored }) {
  Object.assign(session, { userId, table, games, system: table.system, settings: stored.settings });
  for (const kind of /** @type {(keyof ROOTS)[]} */ (Object.keys(ROOTS))) {
    for (const source of stored[kind]) load(ROOTS[kind], world[kind], source);
  }
  seat(viewing);
}

export function activeScene() {
  return world.Scene.find((scene) => scene.active);
}

/** @param {Data} message */
export function receive(message) {
  if (message.type === "change") change(message);
  else if (message.type === "setting") receiveSetting(message);
  else if (message.type === "emit") deliver(message);
  else if (message.type === "reset") location.reload();
  else {
    if (message.type === "reconnected") send({ type: "view", scene: me().viewedScene });
    const changed = seat(message.viewing);
    refresh();
    for (const user of changed) Hooks.callAll("userConnected", user, user.active);
  }
}

/**
 * @param {Record<string, string | null>} viewing each connected user's scene
 * @returns {User[]} those who came or went
 */
function seat(viewing) {
  const changed = world.User.filter((user) => user.active !== user.id in viewing);
  for (const user of world.User) {
    user.active = user.id in viewing;
    if (!user.isSelf) user.viewedScene = viewing[user.id] ?? null;
  }
  return changed;
}

/** @param {Data} message */
function change(message) {
  const { action, kind, userId, roots } = message;
  /** @type {keyof ROOTS} */
  const rootKind = message.rootKind;
  /** @type {Data[]} */
  const data = message.data;
  const parent = fromUuidSync(message.parent);
  const documents = () => data.map(({ _id }) => find(kind, parent, _id));
  const turns = world.Combat.map((combat) => ({ combat, prior: combat.current }));

  const deleted = action === "delete" ? documents() : null;
  if (deleted && !parent) for (const { _id } of data) world[rootKind]._items.delete(_id);
  for (const source of roots) load(ROOTS[rootKind], world[rootKind], source);
  if (rootKind === "Actor") {
    for (const scene of world.Scene) for (const token of scene.tokens) token._prepareActor();
  }
  prune();
  refresh();

  const options = { ...message.options, action, parent };
  (deleted ?? documents()).forEach((document, index) => {
    const changed = action === "update" ? [data[index]] : [];
    Hooks.callAll(`${action}${kind}`, document, ...changed, options, userId);
  });
  for (const { combat, prior } of turns) {
    const { current } = combat;
    if (current.round !== prior.round || current.combatantId !== prior.combatantId) {
      Hooks.callAll("combatTurnChange", combat, prior, current);
    }
  }
  if (kind === "Scene") {
    const lost = !world.Scene.has(session.viewed?.id ?? "");
    if (lost || data.some((fields) => fields.active)) void draw(activeScene() ?? null);
  }
}
