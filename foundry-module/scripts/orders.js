/** Carries out the server's orders. Each is safe to receive twice. */

import { ID } from "./common.js";
import { connection } from "./connection.js";
import { actorAt, asApplied, asChanges, lastApplied, tokenAt } from "./documents.js";

const ALWAYS_SHOW_ICON = 2;

/** @param {CardOrder} card */
export async function postCard({ id, content, alias, actions, new: isNew, remove, rolls }) {
  const flags = { [ID]: { actions } };
  const posted = game.messages.get(id);
  const message = { _id: id, content, speaker: { alias }, flags };
  if (isNew && !posted)
    await ChatMessage.create(
      { ...message, rolls: rolls?.flatMap(readable) ?? [] },
      { keepId: true },
    );
  if (remove) await posted?.delete();
  else if (!isNew) await posted?.update({ content });
}

/** As a message stores it. A game system may have its own class for any die. @param {RollOrder} roll */
export function asStored(roll) {
  const terms = roll.terms.map(({ denomination: key, ...term }) =>
    key ? { ...term, class: CONFIG.Dice.terms[key].name } : term,
  );
  return JSON.stringify({ ...roll, terms });
}

/** Dice that this world cannot read must not cost the table its card. @param {RollOrder} roll */
function readable(roll) {
  try {
    foundry.dice.Roll.fromJSON(asStored(roll));
    return [asStored(roll)];
  } catch {
    return [];
  }
}

/** @param {EffectOrder} order */
export async function matchEffects({ uuid, add, update, remove, switch: own, calls }) {
  const actor = actorAt(uuid);
  if (!actor) return;
  const present = remove.filter((id) => actor.effects.has(id));
  if (present.length) await actor.deleteEmbeddedDocuments("ActiveEffect", present);
  const changed = update.filter(({ _id }) => actor.effects.has(_id)).map(inThisVersion);
  if (changed.length) await actor.updateEmbeddedDocuments("ActiveEffect", changed);
  // From version 14, an effect without a duration has no icon unless it asks for one.
  const visible = game.release.generation >= 14 ? { showIcon: ALWAYS_SHOW_ICON } : {};
  const effects = add.map((data) => inThisVersion(data.statuses ? { ...data, ...visible } : data));
  if (effects.length) await actor.createEmbeddedDocuments("ActiveEffect", effects);
  for (const { id, status } of own ?? []) await switchOn(actor, id, status);
  for (const { method, value } of calls ?? []) await /** @type {any} */ (actor)[method](value);
}

/** @param {EffectData} data @returns {any} */
function inThisVersion({ changes, ...rest }) {
  return changes ? { ...rest, ...asChanges(changes) } : rest;
}

/** The game system makes its own status. It is marked in the same write, or it could pass for the GM's. @param {Actor} actor @param {string} id @param {string} status */
async function switchOn(actor, id, status) {
  // The server keeps the time.
  const duration =
    game.release.generation >= 14 ? { value: null } : { rounds: null, turns: null, seconds: null };
  const hook = Hooks.on("preCreateActiveEffect", (effect) => {
    if (effect.parent?.uuid === actor.uuid && [...effect._source.statuses].includes(id))
      effect.updateSource(/** @type {any} */ ({ duration, flags: { [ID]: { status } } }));
  });
  try {
    await actor.toggleStatusEffect(id, { active: true });
  } finally {
    Hooks.off("preCreateActiveEffect", hook);
  }
}

/** @param {TokenOrder} order */
export async function placeToken({ uuid, number, update, through }) {
  const token = tokenAt(uuid);
  if (!token || lastApplied(token, uuid) >= number) return;
  /** @type {{}} The types do not have this option yet. */
  const options = through ? { constrainOptions: { ignoreWalls: true } } : {};
  await token.update({ ...update, ...asApplied(uuid, number) }, options);
}

let lastTrackerOrder = "";

/** Passes a turn on, claims it or leaves it, if the tracker still stands on it. @param {TrackerOrder} order */
export async function moveTracker({ id, combat: uuid, round, slot, claimant, back }) {
  const combat = game.combats.find((one) => one.uuid === uuid);
  if (combat?.round !== round || combat.combatant?.id !== slot || id === lastTrackerOrder) return;
  if (back) {
    const turn = combat.turns.findIndex((one) => one.id === back.slot);
    if (turn >= 0) await combat.update({ round: back.round, turn });
  } else if (claimant) {
    await combat.update({ [`${connection.wanted.claims?.path}.${round}.${slot}`]: claimant });
  } else await combat.nextTurn();
  // A game system's own `nextTurn` may not wait for its write, and the order then comes again.
  lastTrackerOrder = id;
}
