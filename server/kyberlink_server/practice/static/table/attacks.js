// The game system's own attack buttons, which roll and post as its description says.

import { ChatMessage } from "../foundry/chat-message.js";
import { session, world } from "../foundry/session.js";
import { workOut } from "../foundry/system.js";
import { button, h } from "./dom.js";

/** @import { TokenDocument } from "../foundry/token.js" */
/** @import { Data } from "../foundry/utils.js" */

const MOST_DICE = 100;
const MODES = ["Public roll", "Private GM roll", "Blind GM roll"];

const mode = /** @type {HTMLSelectElement} */ (
  h("select", { "aria-label": "Roll mode" }, ...MODES.map((name) => h("option", {}, name)))
);
// Keys such as T do nothing while a control has the focus.
mode.addEventListener("change", () => mode.blur());

/** @param {number} faces */
const die = (faces) => 1 + Math.floor(Math.random() * faces);

const DICE = {
  /** @param {number} count @param {number} faces */
  dice: (count, faces) => Array.from({ length: Math.min(count, MOST_DICE) }, () => die(faces)),
  /** @param {number} faces */
  exploding(faces) {
    const thrown = [die(faces)];
    while (thrown.at(-1) === faces && thrown.length < MOST_DICE) thrown.push(die(faces));
    return thrown;
  },
};

/**
 * @param {TokenDocument} token
 * @param {Data[]} rows
 */
export function attackButtons(token, rows) {
  const entry = (/** @type {Data} */ row) => {
    const label = { "aria-label": `Attack with ${row.label}` };
    const roll = button(`${row.label}`, () => attack(token, row), label);
    if (row.value) roll.append(h("b", {}, `${row.value}`));
    return roll;
  };
  return rows.length ? [h("h3", {}, "Attacks"), ...rows.map(entry), mode] : [];
}

/**
 * @param {TokenDocument} token
 * @param {Data} row
 */
async function attack(token, row) {
  const { actor } = token;
  if (!actor) return;
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  const { steps, message } = session.system.sheet.attack;
  const speaker = { scene: token.parent.id, token: token.id, actor: actor.id, alias: token.name };
  /** @type {Data} */
  const names = { ...DICE, row, speaker, actor_id: actor.id };
  for (const [name, step] of Object.entries(steps)) names[name] = workOut(step, actor, names);
  const { rolls = [], ...fields } = workOut(message, actor, names);
  const listeners = mode.selectedIndex ? world.User.filter((user) => user.isGM) : [];
  await ChatMessage.create({
    speaker,
    ...fields,
    rolls: rolls.map((/** @type {Data} */ roll) => JSON.stringify(roll)),
    whisper: listeners.map((user) => user.id),
    blind: mode.value === MODES[2],
  });
}
