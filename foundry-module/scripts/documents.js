/** Finding Foundry's documents by the uuids that the server knows them by. */

import { ID } from "./common.js";

const ADD = 2;

/** From version 14, an effect's changes are in its `system`, and have a type for a mode. @param {Change[]} changes */
export function asChanges(changes) {
  return game.release.generation >= 14
    ? { system: { changes: changes.map((change) => ({ ...change, type: "add" })) } }
    : { changes: changes.map(({ key, value }) => ({ key, mode: ADD, value: String(value) })) };
}

/** The whole numbers that they add, by key. @param {ActiveEffect[]} effects */
export function addedBy(effects) {
  const path = game.release.generation >= 14 ? "system.changes" : "changes";
  /** @type {any[]} */
  const changes = effects.flatMap((one) => foundry.utils.getProperty(one._source, path) ?? []);
  const sums = new Map();
  for (const { key, mode, type, value } of changes)
    if ((type ? type === "add" : mode === ADD) && /^[+-]?\d{1,6}$/.test(value))
      sums.set(key, (sums.get(key) ?? 0) + Number(value));
  return Object.fromEntries(sums);
}

/** @param {string} uuid @returns {Scene | undefined} */
export function sceneOf(uuid) {
  const [kind, id] = uuid.split(".");
  return kind === "Scene" ? game.scenes.get(id) : undefined;
}

/** @param {string} uuid @returns {TokenDocument | undefined} */
export function tokenAt(uuid) {
  return sceneOf(uuid)?.tokens.get(uuid.split(".")[3]);
}

/** An unlinked token is a character of its own, though its actor has the base actor's id. @param {TokenDocument} token */
export function characterOf(token) {
  return token.actorLink && token.actor ? token.actor.uuid : token.uuid;
}

/** @param {string} uuid A character's. @returns {Actor | null | undefined} */
export function actorAt(uuid) {
  const [kind, id] = uuid.split(".");
  if (kind === "Actor") return game.actors.get(id);
  const token = tokenAt(uuid);
  return token?.actorLink ? null : token?.actor;
}

/** The types know our own settings alone. @param {string} id Such as "core.time". */
function settingKey(id) {
  return /** @type {["core", "time"]} */ (id.split(/\.(.*)/, 2));
}

/** Another release of the game system may not have it. @param {string} id @returns {unknown} */
export function readSetting(id) {
  const known = game.settings.settings.has(/** @type {"core.time"} */ (id));
  return known ? game.settings.get(...settingKey(id)) : undefined;
}

/** @param {string} id @param {number} value @param {object} options */
export function writeSetting(id, value, options) {
  return game.settings.set(...settingKey(id), value, options);
}

/** @param {Actor | TokenDocument} holder @param {string} uuid */
export function lastApplied(holder, uuid) {
  const applied = /** @type {Actor} */ (holder).getFlag(ID, "applied");
  return applied?.of === uuid && Number.isSafeInteger(applied.number)
    ? Math.max(0, applied.number)
    : 0;
}

/** The part of an update that `lastApplied` reads back. @param {string} uuid @param {number} number */
export function asApplied(uuid, number) {
  return { flags: { [ID]: { applied: { of: uuid, number } } } };
}
