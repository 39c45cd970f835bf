// The buttons that modules add to the token controls, and `ui.controls`.

import { Hooks } from "../foundry/hooks.js";
import { i18n } from "../foundry/i18n.js";
import { onlyKeys, strict, unimplemented } from "../foundry/strict.js";
import { button, byId } from "./dom.js";

/** @import { Data } from "../foundry/utils.js" */

export function showControls() {
  const controls = strict("controls", { tokens: { tools: /** @type {Data} */ ({}) } });
  Hooks.callAll("getSceneControlButtons", controls);
  for (const tool of Object.values(controls.tokens.tools)) {
    onlyKeys("the tool option", tool, ["name", "title", "icon", "order", "button", "onChange"]);
    if (!tool.button) throw unimplemented("tools that are not buttons");
    const press = (/** @type {Event} */ event) => tool.onChange(event, true);
    byId("controls").append(button(i18n.localize(tool.title), press, { "data-tool": tool.name }));
  }
  return strict("ui.controls", { controls });
}
