/** The keyboard, in Kyberlink's windows and cards. */

import { ID } from "./common.js";

const TYPING = ":read-write";
const SEARCH = "[type=search]";
const ACTIONS = /** @type {string[]} */ ([]);

/** With Shift, since Foundry has most keys alone. @param {string} action @param {string} key @param {() => unknown} act */
export function bindKey(action, key, act, restricted = false) {
  const modifiers = [foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS.SHIFT];
  const binding = { editable: [{ key, modifiers }], restricted, onDown: () => (act(), true) };
  game.keybindings.register(ID, action, { name: `KYBERLINK.keys.${action}`, ...binding });
  ACTIONS.push(action);
}

/** @param {ParentNode} parent @param {string} selector */
export function visible(parent, selector) {
  const all = /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
  return all.filter((one) => one.checkVisibility());
}

/** Never from someone who is typing, and never onto an answer that a stray Enter would give. @param {HTMLElement} page */
export function enter(page) {
  if (page.matches(":focus-within") || document.activeElement?.matches(TYPING)) return;
  (visible(page, "[autofocus], nav :checked")[0] ?? page).focus({ preventScroll: true });
}

/** Foundry ignores its keys, such as T for targeting, while a control has the focus. @param {ParentNode} place */
export const letGo = (place) =>
  visible(place, `.${ID} :focus:is(${SEARCH}, :not(${TYPING}, select))`)[0]?.blur();

/** Foundry listens on the window, where Tab cycles tokens, digits run macros and arrows move. @param {KeyboardEvent} event */
export function onKey(event) {
  const { target, key, code } = event;
  if (!(target instanceof HTMLElement) || !target.closest(`.${ID}`)) return;
  const keys = ACTIONS.flatMap((action) => game.keybindings.get(ID, action));
  const held = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
  const ours = keys.some((one) => one.key === code && held === !!one.modifiers?.length);
  if (ours && !target.matches(`${TYPING}, [name=power]`)) return target.blur();
  event.stopPropagation();
  if (event.repeat && key === "Enter") event.preventDefault(); // or it would press again
  if (key === "Escape")
    visible(target.closest(".kl-panel") ?? target, "[data-action=close]")[0]?.click();
  if (/^\S$/u.test(key)) visible(target.closest("nav") ?? target, SEARCH)[0]?.focus();
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const list =
    target.matches(`${SEARCH}, button, .kl-page`) && target.closest("nav, .kl-page, .kl-card");
  const items = list ? visible(list, "[name=power], .kl-question button:enabled") : [];
  if (!step || !items.length) return;
  event.preventDefault();
  const at = items.findIndex((one) => one.matches(":focus, :checked"));
  const next = items.at(at < 0 ? Math.min(step, 0) : (at + step) % items.length);
  next?.focus();
  if (next?.matches("input")) next.click();
}
