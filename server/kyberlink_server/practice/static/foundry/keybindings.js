import { guarded } from "./hooks.js";
import { me } from "./session.js";
import { strict } from "./strict.js";

/** @import { Data } from "./utils.js" */

/** @type {Data[]} */
const actions = [];
let closed = false;

export const KeyboardManager = strict("KeyboardManager", {
  MODIFIER_KEYS: { CONTROL: "Control", SHIFT: "Shift", ALT: "Alt" },
});

export const keybindings = strict("game.keybindings", {
  /**
   * @param {string} namespace
   * @param {string} action
   * @param {Data} config
   */
  register(namespace, action, config) {
    if (closed) throw new Error("You cannot register a Keybinding after the init hook");
    actions.push({ ...config, action: `${namespace}.${action}` });
  },

  /**
   * @param {string} namespace
   * @param {string} action
   * @returns {Data[]}
   */
  get(namespace, action) {
    const config = actions.find((known) => known.action === `${namespace}.${action}`);
    if (!config) throw new Error("This is not a registered keybind action");
    return [...(config.uneditable ?? []), ...(config.editable ?? [])];
  },
});

/** Foundry asks where the focus is by now, and not where the key was pressed. */
export function isTyping() {
  return document.activeElement?.matches("input, select, textarea") ?? false;
}

export function activateKeybindings() {
  closed = true;
  window.addEventListener("keydown", (event) => {
    if (isTyping()) return;
    const { code: key, shiftKey: isShift, altKey: isAlt, repeat } = event;
    const isControl = event.ctrlKey || event.metaKey;
    const held = Object.entries({ Alt: isAlt, Control: isControl, Shift: isShift });
    const modifiers = held.filter(([, down]) => down).map(([name]) => name);
    const matches = (/** @type {Data} */ binding) =>
      binding.key === key && `${[...(binding.modifiers ?? [])].sort()}` === `${modifiers}`;
    for (const config of actions) {
      const bindings = [...(config.editable ?? []), ...(config.uneditable ?? [])];
      if (!config.onDown || !bindings.some(matches)) continue;
      if ((repeat && !config.repeat) || (config.restricted && !me().isGM)) continue;
      const context = { event, key, isShift, isAlt, isControl, modifiers, repeat, up: false };
      if (guarded(config.onDown, context)) return event.preventDefault();
    }
  });
}
