/** Changes to sheets. Foundry keeps the last write, so whichever of two crossing ones it lost is put back. */

import { ID } from "./common.js";
import { actorAt, asApplied, lastApplied } from "./documents.js";

const ORDERS_REMEMBERED = 50;

/** What this tab has written lately. @type {SheetOrder[]} */
let written = [];
/** @type {SheetChange[]} */
const lost = [];

export function watchForCrossings() {
  // In every browser: an edit travels with the number of the last order that its author had seen.
  Hooks.on("preUpdateActor", (actor, _, options) => {
    const uuid = actor.token?.uuid ?? actor.uuid;
    Object.assign(options, { [ID]: { uuid, seen: lastApplied(actor, uuid) } });
  });
  Hooks.on("updateActor", (actor, changed, options) => {
    const edit = /** @type {{kyberlink?: {uuid: string, seen: number}}} */ (options)[ID];
    if (!edit || foundry.utils.hasProperty(changed, `flags.${ID}.applied`)) return;
    /** @param {string} path */
    const isEdited = (path) => foundry.utils.hasProperty(changed, path);
    for (const { uuid, number, by, level } of written) {
      if (uuid !== edit.uuid || number <= edit.seen || number > lastApplied(actor, uuid)) continue;
      const overwritten = Object.entries(by).filter(([path]) => isEdited(path));
      if (overwritten.length) lost.push({ uuid, by: Object.fromEntries(overwritten) });
      if (level && isEdited(level.path)) loseLevel(uuid, level.path, level.to);
    }
  });
}

/** Comes before a report, which would pass the loss off as a hand edit. */
export async function putBackLostChanges() {
  for (let change; (change = lost.shift());) {
    const actor = actorAt(change.uuid);
    await actor?.update(updateFor(actor, change));
  }
}

/** One update stores the values and the number, so that neither can be had without the other. @param {SheetOrder} order */
export async function changeSheet(order) {
  const { uuid, number, by, level } = order;
  const actor = actorAt(uuid);
  if (!actor || lastApplied(actor, uuid) >= number) return;
  const update = updateFor(actor, order);
  const paths = Object.keys(update);
  const read = () => Object.fromEntries(paths.map((path) => [path, stored(actor, path)]));
  written = [...written.filter((old) => old.uuid !== uuid || old.number < number), order].slice(
    -ORDERS_REMEMBERED,
  );

  // An edit that lands just ahead of this write is overwritten by it.
  const before = read();
  let overwritten = before;
  const hook = Hooks.on("updateActor", () => {
    if (lastApplied(actor, uuid) < number) overwritten = read();
  });
  try {
    await actor.update({ ...update, ...asApplied(uuid, number) });
  } finally {
    Hooks.off("updateActor", hook);
  }
  for (const path of paths.filter((key) => overwritten[key] !== before[key])) {
    if (path in by) lost.push({ uuid, by: { [path]: overwritten[path] - before[path] } });
    if (path === level?.path) loseLevel(uuid, path, overwritten[path]);
  }
}

/** @param {string} uuid @param {string} path @param {number} to */
const loseLevel = (uuid, path, to) => lost.push({ uuid, by: {}, level: { path, to } });

/** An empty field counts as 0. @param {Actor} actor @param {string} path */
const stored = (actor, path) => Number(foundry.utils.getProperty(actor._source, path) ?? 0);

/** @param {Actor} actor @param {SheetChange} change */
function updateFor(actor, { by, level }) {
  const update = Object.fromEntries(
    Object.entries(by).map(([path, amount]) => [path, stored(actor, path) + amount]),
  );
  if (level) {
    // Levels do not add up. Where someone else has changed one too, the higher stands.
    const now = stored(actor, level.path);
    update[level.path] = now === level.from ? level.to : Math.max(now, level.to);
  }
  return update;
}
