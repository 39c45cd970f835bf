// The newcomer's first steps, and the line of controls under the map.

import { canvas } from "../foundry/canvas.js";
import { viewedCombat } from "../foundry/combat.js";
import { fromUuidSync } from "../foundry/document.js";
import { me, session, watch, world } from "../foundry/session.js";
import { byId, h } from "./dom.js";

/** The GM's last step changes as the fight goes on. */
function fightingStep() {
  const combat = viewedCombat();
  if (!combat?.started) return ["Fight", "Press Begin combat"];
  if (combat.round === 1 && !combat.turn) return ["Let the foes play", "Next turn, pick one"];
  if (combat.round === 1) return ["Hands off", "Shift+N, all Automatic"];
  return ["Stay in charge", "Shift+G for your panel"];
}

/** A player's step is done by a character of their own, and not by an NPC's card. */
function hasActed() {
  /** @type {{actor: string}[]} */
  const actions = world.ChatMessage.contents.flatMap(({ flags }) => flags.kyberlink?.actions ?? []);
  return actions.some(({ actor }) => me().isGM || fromUuidSync(actor)?.isOwner);
}

export function showGuide() {
  /** @type {[string, string, () => boolean][]} */
  const steps = [
    ["Select", `Click ${session.table.hero}`, () => canvas.tokens.controlled.length > 0],
    ["Target", "Point, then press T", () => me().targets.size > 0],
    ["Use the Force", session.table.opening, hasActed],
  ];
  if (me().isGM) steps.push(["", "", () => false]);
  const items = steps.map(([name, how]) => h("li", {}, h("strong", {}, name), h("span", {}, how)));
  byId("guide").append(...items);
  watch(() => {
    const done = steps.map(([, , isDone]) => isDone());
    const next = me().isGM && viewedCombat() ? steps.length - 1 : done.indexOf(false);
    const [name, how] = fightingStep();
    items[3]?.replaceChildren(h("strong", {}, name), h("span", {}, how));
    items.forEach((item, index) => {
      item.classList.toggle("done", done[index]);
      item.classList.toggle("next", index === next && !done[index]);
    });
  });

  const keys = [
    ["T", "target"],
    ["Shift+T", "add a target"],
    ["Right-click", "menu"],
    ...(me().isGM
      ? [
          ["Del", "remove"],
          ["Shift+G", "panel"],
          ["Shift+N", "NPCs"],
        ]
      : [["Shift+G", "your effects"]]),
  ];
  byId("keys").append(...keys.map(([key, use]) => h("span", {}, h("kbd", {}, key), use)));
}
