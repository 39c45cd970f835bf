/** The GM's panel: its key, and the news that opens it. */

import { ID, notify, onNews } from "./common.js";
import { openPanel } from "./panel.js";

export function offerTheScreen() {
  const modifiers = [foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS.SHIFT];
  game.keybindings.register(ID, "screen", {
    name: "KYBERLINK.openScreen",
    editable: [{ key: "KeyG", modifiers }],
    restricted: true,
    onDown: () => (openPanel({ do: "gm_screen" }), true),
  });
  onNews("secret", ({ text, urgent }) => (urgent ? openTab("secrets") : notify("info", text)));
  const asked = new Set();
  onNews("units", (/** @type {string[]} */ units) => {
    if (units.some((unit) => !asked.has(unit))) openTab("table");
    for (const unit of units) asked.add(unit);
  });
}

/** @param {string} tab */
async function openTab(tab) {
  await openPanel({ do: "gm_screen" });
  const button = document.querySelector(`#${ID}-gm_screen [name=tab][value=${tab}]`);
  if (button instanceof HTMLElement) button.click();
}
