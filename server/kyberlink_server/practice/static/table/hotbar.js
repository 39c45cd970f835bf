// The first page of the hotbar, and `ui.hotbar`.

import { Hooks } from "../foundry/hooks.js";
import { isTyping } from "../foundry/keybindings.js";
import { me, refresh, watch, world } from "../foundry/session.js";
import { strict } from "../foundry/strict.js";
import { attempt, button, byId, h, redraw } from "./dom.js";

const SLOTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

let locked = false;
const hotbar = strict("ui.hotbar", {
  get locked() {
    return locked;
  },
});

/** @param {number} slot */
const macroIn = (slot) => world.Macro.get(me().hotbar[slot]);

export function showHotbar() {
  const lock = () => ((locked = !locked), refresh());
  watch(() =>
    redraw(byId("hotbar"), [SLOTS.map(macroIn), locked], () => [
      ...SLOTS.map(slotButton),
      button("Lock", lock, { "aria-pressed": locked }),
    ]),
  );
  window.addEventListener("keydown", ({ code, shiftKey, altKey, ctrlKey, metaKey, repeat }) => {
    if (isTyping() || shiftKey || altKey || ctrlKey || metaKey || repeat) return;
    if (code.startsWith("Digit")) attempt(macroIn(Number(code.at(-1)) || 10)?.execute());
  });
  return hotbar;
}

/** @param {number} slot */
function slotButton(slot) {
  const macro = macroIn(slot);
  const attributes = {
    type: "button",
    "data-slot": slot,
    "aria-label": `Slot ${slot}: ${macro?.name ?? "empty"}`,
    title: macro ? `${macro.name}. Right-click to remove it` : "Drag a power here",
    onclick: () => macro?.execute(),
    oncontextmenu: (/** @type {Event} */ event) => {
      event.preventDefault();
      return locked || me().assignHotbarMacro(null, slot);
    },
    ondragover: (/** @type {Event} */ event) => event.preventDefault(),
    ondrop: (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      // As in Foundry, the slot is text, and the hook comes even when the hotbar is locked.
      Hooks.call("hotbarDrop", hotbar, dragged(event), String(slot));
    },
  };
  const picture = macro && h("img", { src: macro.img, alt: "", draggable: "false" });
  return h("button.slot", attributes, picture, h("span", {}, String(slot % 10)));
}

/** @param {DragEvent} event */
function dragged(event) {
  try {
    return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "") ?? {};
  } catch {
    return {};
  }
}
