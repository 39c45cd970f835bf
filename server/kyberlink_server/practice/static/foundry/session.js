// What this tab knows. Everything else imports it, and it imports no document class.

import { Collection } from "./collection.js";

/** @import { Actor } from "./actor.js" */
/** @import { ChatMessage } from "./chat-message.js" */
/** @import { Combat } from "./combat.js" */
/** @import { Macro } from "./macro.js" */
/** @import { Scene } from "./scene.js" */
/** @import { User } from "./user.js" */
/** @import { Data } from "./utils.js" */

export const session = {
  generation: 14,
  /** The practice world, its game system, and the titles of all the worlds. */
  table: /** @type {Data} */ ({}),
  system: /** @type {Data} */ ({}),
  games: /** @type {Record<string, string>} */ ({}),
  userId: "",
  ready: false,
  /** The packages whose flags may be read. */
  scopes: ["core", "world"],
  /** @type {Scene | null} */
  viewed: null,
  /** @type {Record<string, any>} */
  settings: {},
};

export const world = {
  Actor: /** @type {Collection<Actor>} */ (new Collection()),
  Scene: /** @type {Collection<Scene>} */ (new Collection()),
  Combat: /** @type {Collection<Combat>} */ (new Collection()),
  ChatMessage: /** @type {Collection<ChatMessage>} */ (new Collection()),
  Macro: /** @type {Collection<Macro>} */ (new Collection()),
  User: /** @type {Collection<User>} */ (new Collection()),
};

export function me() {
  return /** @type {User} */ (world.User.get(session.userId));
}

/** @type {(() => void)[]} */
const views = [];

/** @param {() => void} draw called now, and whenever anything on the table changes */
export function watch(draw) {
  views.push(draw);
  draw();
}

export function refresh() {
  for (const draw of views) draw();
}
