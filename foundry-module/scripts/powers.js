/** The ways into a token's powers and its Force sheet: its HUD, and a key. */

import { ICON, ID, element, notify, say } from "./common.js";
import { openPanel } from "./panel.js";

const BUTTONS = [
  ["powers", "openPowers", ICON],
  ["force_sheet", "openSheet", `modules/${ID}/icons/force-sheet.svg`],
];

export function offerPowers() {
  game.keybindings.register(ID, "powers", {
    name: "KYBERLINK.openPowers",
    editable: [
      { key: "KeyF", modifiers: [foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS.SHIFT] },
    ],
    onDown: () => {
      const [token] = canvas.tokens?.controlled ?? [];
      if (token) openPanel({ do: "powers", token: token.document.uuid });
      else notify("info", say("selectToken"));
      return true;
    },
  });
  Hooks.on("renderTokenHUD", (hud, html) => {
    for (const [view, key, src] of BUTTONS) {
      const label = say(key);
      const attributes = {
        type: "button",
        class: "control-icon kl-force",
        "aria-label": label,
        "data-tooltip": label,
      };
      const button = element("button", attributes, element("img", { src, alt: "" }));
      button.addEventListener("click", () => {
        if (hud.object) openPanel({ do: view, token: hud.object.document.uuid });
        hud.close();
      });
      (html.querySelector(".col.right") ?? html).append(button);
    }
  });
}
