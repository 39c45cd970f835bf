// The newcomer's first steps, and the line of controls under the map.

import { canvas } from "../foundry/canvas.js";
import { me, session, watch, world } from "../foundry/session.js";
import { byId, h } from "./dom.js";

export function showGuide() {
  /** @type {[string, string, () => boolean][]} */
  const steps = [
    ["Select", `Click ${session.table.hero}`, () => canvas.tokens.controlled.length > 0],
    ["Target", "Point at a foe, click ◎", () => me().targets.size > 0],
    ["Use the Force", session.table.opening, () => world.ChatMessage.size > 0],
  ];
  if (me().isGM) steps.push(["Fight", "Begin combat, then Next turn", () => world.Combat.size > 0]);
  const items = steps.map(([name, how]) => h("li", {}, h("strong", {}, name), h("span", {}, how)));
  byId("guide").append(...items);
  watch(() => {
    const done = steps.map(([, , isDone]) => isDone());
    items.forEach((item, index) => {
      item.classList.toggle("done", done[index]);
      item.classList.toggle("next", index === done.indexOf(false));
    });
  });

  const keys = [
    ["Drag", "move"],
    ["T", "target"],
    ["Shift+T", "add a target"],
    ["Right-click", "token menu"],
    ...(me().isGM
      ? [
          ["Del", "remove"],
          ["Shift+N", "NPCs in combat"],
        ]
      : []),
  ];
  byId("keys").append(...keys.map(([key, use]) => h("span", {}, h("kbd", {}, key), use)));
}
