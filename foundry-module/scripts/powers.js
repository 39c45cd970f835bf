/** The ways into a token's powers and its Force sheet: its HUD, the token controls, the keys and the hotbar. */

import { ICON, ID, element, notify, say } from "./common.js";
import { toHotbar } from "./hotbar.js";
import { bindKey, letGo, onKey } from "./keys.js";
import { openPanel } from "./panel.js";
import { isAvailable } from "./requests.js";

const BUTTONS = [
  ["powers", "openPowers", ICON],
  ["force_sheet", "openSheet", `modules/${ID}/icons/force-sheet.svg`],
];

export function offerPowers() {
  const onChange = () => {
    const [token] = canvas.tokens?.controlled ?? [];
    if (token) openPanel({ do: "powers", token: token.document.uuid });
    else notify("info", say("selectToken"));
  };
  bindKey("powers", "KeyF", onChange);
  Hooks.on("getSceneControlButtons", ({ tokens: { tools } }) => {
    const look = { title: "KYBERLINK.tool", icon: "fa-solid fa-gem", order: 99 };
    tools[ID] = { name: ID, ...look, button: true, onChange };
  });
  bindKey("questions", "KeyK", async () => {
    const views = isAvailable() ? ["questions", "attacks"] : [];
    for (const view of views) if (await openPanel({ do: view })) return;
    notify("info", say("noQuestion"));
  });
  Hooks.on("hotbarDrop", (_, /** @type {any} */ { type, shown }, slot) => {
    return type !== ID || (toHotbar(shown, Number(slot)), false);
  });
  Hooks.on("hoverToken", (_, hovered) => void (hovered && letGo(document)));
  document.addEventListener("keydown", onKey);
  Hooks.on("renderTokenHUD", (hud, html) => {
    for (const [view, key, src] of BUTTONS) {
      const attributes = { type: "button", class: "control-icon kl-force" };
      const button = element("button", attributes, element("img", { src, alt: "" }));
      button.ariaLabel = button.dataset.tooltip = say(key);
      button.addEventListener("click", () => {
        if (hud.object) openPanel({ do: view, token: hud.object.document.uuid });
        hud.close();
      });
      (html.querySelector(".col.right") ?? html).append(button);
    }
  });
}
