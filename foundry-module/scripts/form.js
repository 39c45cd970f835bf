/** A page's controls: what they hold, and what a click, a key or a drag on them means. */

import { ID, targeted } from "./common.js";
import { toHotbar } from "./hotbar.js";
import { letGo, visible } from "./keys.js";
import { openPanel } from "./panel.js";

/** @param {import("./panel.js").Panel} panel What goes with each of its requests. */
export function shownIn({ body, view }) {
  /** @type {Record<string, string | boolean>} */
  const form = { ...view.form };
  for (const select of body.querySelectorAll("select")) form[select.name] = select.value;
  for (const { type, name, value, checked } of body.querySelectorAll("input"))
    if (type !== "radio" || checked) form[name] = type === "checkbox" ? checked : value;
  return { token: view.token, form, targets: targeted() };
}

/** The server may answer between the halves of a double click. @param {MouseEvent} event */
export function buttonPressed({ target, detail }) {
  const button = target instanceof Element ? target.closest("button") : null;
  return detail !== 2 || button?.hasAttribute("data-repeats") ? button : null;
}

/** @param {import("./panel.js").Panel} panel */
export function wireForm(panel) {
  const { body } = panel;
  body.addEventListener("click", (event) => {
    const button = buttonPressed(event);
    if (!button) return;
    const { window: other, token } = button.dataset;
    if (other) openPanel({ do: other, token });
    else if (button.dataset.do === "hotbar") toHotbar(shownIn(panel));
    else if (button.dataset.do) panel.press(button);
  });
  body.addEventListener("input", ({ target }) => {
    panel.edits += 1;
    if (target instanceof HTMLElement && !target.dataset.do) panel.refresh();
  });
  let pointed = false;
  body.addEventListener("pointerdown", () => (pointed = true));
  body.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLElement && target.matches("[data-do]")) panel.press(target);
    // A list keeps the focus after a pick with the mouse, and the key that pauses would be lost.
    if (pointed && target instanceof HTMLSelectElement) target.blur();
  });
  // What was refused or tidied stays as typed for as long as its box has the focus.
  body.addEventListener("focusout", ({ target }) => {
    const box = target instanceof HTMLInputElement && target.dataset.do ? target : null;
    if (box?.type === "text" && box.value !== box.defaultValue) panel.refresh();
  });
  body.addEventListener("keydown", async ({ key, target, repeat }) => {
    pointed = false;
    if (key !== "Enter" || repeat || !(target instanceof HTMLInputElement) || target.files) return;
    const row = target.closest(".kl-buttons");
    if (row || !target.closest(".kl-picker, .kl-declaration, .kl-word, .kl-go"))
      return row?.querySelector("button")?.click();
    const { edits } = panel;
    await panel.refresh(); // or what was typed last would not have chosen the power yet
    if (panel.edits !== edits) return;
    const [, use] = visible(body, "[name=power]:checked, .kl-go [type=submit]");
    use?.focus();
    use?.click();
  });
  body.addEventListener("dragstart", ({ target, dataTransfer }) => {
    const radio = target instanceof HTMLLabelElement && target.control;
    if (!(radio instanceof HTMLInputElement)) return;
    const shown = shownIn(panel);
    shown.form.power = radio.value;
    dataTransfer?.setData("text/plain", JSON.stringify({ type: ID, shown }));
  });
  body.addEventListener("pointerleave", () => letGo(body.parentElement ?? body));
}
