/** Brings a window up to date in place, so that focus, typing and a half-made click survive. */

import { visible } from "./keys.js";
import { translateAll } from "./translation.js";

/** @param {HTMLElement} parent @param {string} html @param {boolean} choices Whether to set ticks and selections too. */
export function morph(parent, html, choices) {
  const template = document.createElement("template");
  template.innerHTML = html;
  translateAll(template.content);
  const focused = parent.querySelector(":focus");
  const purpose = focused && purposeOf(focused);
  morphChildren(parent, template.content, choices);
  // A button may have been given another's meaning, which the next Enter must not carry out.
  if (!focused || (focused.matches(":focus:not(:disabled)") && purposeOf(focused) === purpose))
    return;
  const twin = visible(parent, ":enabled, summary").find((one) => purposeOf(one) === purpose);
  (twin ?? parent).focus({ preventScroll: true });
}

/** @param {Element} control */
function purposeOf(control) {
  const kind = control.matches("[type=radio]") ? "value" : "type";
  const keys = ["name", "data-do", "data-args", "data-window", kind];
  return keys.map((key) => control.getAttribute(key)).join();
}

/** @param {ParentNode} parent @param {ParentNode} model @param {boolean} choices */
function morphChildren(parent, model, choices) {
  const [present, wanted] = [[...parent.childNodes], [...model.childNodes]];
  for (const [n, fresh] of wanted.entries()) {
    const old = present[n];
    if (!old) parent.append(fresh);
    else if (old instanceof Element && fresh instanceof Element && isSame(old, fresh))
      morphElement(old, fresh, choices);
    else if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  }
  for (const spare of present.slice(wanted.length)) spare.remove();
}

/** @param {Element} old @param {Element} fresh */
function isSame(old, fresh) {
  const agree = (/** @type {string} */ key) => old.getAttribute(key) === fresh.getAttribute(key);
  return old.tagName === fresh.tagName && ["name", "type"].every(agree);
}

/** @param {Element} old @param {Element} fresh @param {boolean} choices */
function morphElement(old, fresh, choices) {
  // Setting `selected` on an option that nobody has touched would pick it over the user's choice.
  const spared = ["open", "aria-busy", ...(choices ? [] : ["selected", "checked"])];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (spared.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const selected = fresh instanceof HTMLSelectElement ? fresh.value : "";
  morphChildren(old, fresh, choices);
  if (choices && old instanceof HTMLSelectElement) old.value = selected;
  if (choices && old instanceof HTMLInputElement) old.checked = fresh.hasAttribute("checked");
  // A box that saves itself shows what was saved, unless it is being typed in.
  if (old instanceof HTMLInputElement && old.matches("[type=text][data-do]:not(:focus)"))
    if (!old.ariaBusy) old.value = old.defaultValue;
}
