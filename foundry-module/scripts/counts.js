/**
 * Changes to counts that the game system keeps in world settings.
 *
 * A setting has no room for an order's number. So the order is noted in a setting of our own before
 * the write, with the value that it starts from, and whoever leads next can finish it.
 */

import { ID } from "./common.js";
import { connection } from "./connection.js";
import { readSetting, writeSetting } from "./documents.js";

/** The latest write to each count. @type {Map<string, {value: number, ours: boolean}>} */
const latest = new Map();
/** @type {{setting: string, by: number}[]} */
const lost = [];

/** The last order that each count took. */
export function countedSoFar() {
  return Object.fromEntries(Object.entries(notes()).map(([key, { number }]) => [key, number]));
}

/** Foundry keeps the last write, so each one travels with the value that its author had seen. */
export function watchCountsForCrossings() {
  Hooks.on("preUpdateSetting", ({ key }, _, options) => {
    if (!(key in notes())) return;
    // Two writes of one value are two changes, and Foundry would drop the second.
    Object.assign(options, { [ID]: { saw: count(key), ours: false }, ...options, diff: false });
  });
  Hooks.on("updateSetting", ({ key }, _, options) => {
    if (!(key in notes())) return;
    const write = /** @type {{kyberlink?: {saw: number, ours: boolean}}} */ (options)[ID];
    const before = latest.get(key);
    latest.set(key, { value: count(key), ours: Boolean(write?.ours) });
    if (!connection.leading || !write || !before || write.ours === before.ours) return;
    if (before.value !== write.saw) lost.push({ setting: key, by: before.value - write.saw });
  });
}

/** Comes before a report, which would pass unfinished work off as a hand edit. */
export async function settleCounts() {
  for (const setting of connection.wanted.counts) {
    if (setting in notes()) await finish(setting);
    else await note(setting, { number: 0 });
  }
  for (let change; (change = lost.shift());) await add(change.setting, change.by);
}

/** @param {CountOrder} order */
export async function changeCount({ setting, number, by }) {
  if (notes()[setting].number >= number) return;
  let from;
  do {
    from = count(setting);
    await note(setting, { number, unfinished: { from, by } });
  } while (count(setting) !== from);
  await finish(setting);
}

/** @param {string} setting */
async function finish(setting) {
  const { number, unfinished } = notes()[setting];
  if (!unfinished) return;
  if (count(setting) === unfinished.from) await add(setting, unfinished.by);
  await note(setting, { number });
}

/** @param {string} setting @param {number} by */
function add(setting, by) {
  const saw = count(setting);
  return writeSetting(setting, saw + by, { [ID]: { saw, ours: true } });
}

/** @param {string} setting */
const count = (setting) => Number(readSetting(setting)) || 0;

const notes = () => game.settings.get(ID, "counts");

/** @param {string} setting @param {CountNote} state */
function note(setting, state) {
  return game.settings.set(ID, "counts", { ...notes(), [setting]: state });
}
