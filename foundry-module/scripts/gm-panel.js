/** The GM's panel, or a player's own effects: the key, and the news that opens the panel. */

import { ID, notify, onNews } from "./common.js";
import { bindKey } from "./keys.js";
import { openPanel } from "./panel.js";

export const openOverview = () => openPanel({ do: game.user.isGM ? "gm_screen" : "own_effects" });

export function offerGmPanel() {
  bindKey("screen", "KeyG", openOverview);
  onNews("secret", ({ text }) => notify("info", text));
  onNews("secret", ({ urgent }) => urgent && openTab("secrets"));
  onNews("open", ({ view, tab }) => (tab ? openTab(tab) : openPanel({ do: view })));
}

/** An open panel may hold something half typed, so it only shows a count. @param {string} tab */
async function openTab(tab) {
  if (document.getElementById(`${ID}-gm_screen`)) return;
  await openOverview();
  const button = document.querySelector(`#${ID}-gm_screen [name=tab][value=${tab}]`);
  if (button instanceof HTMLElement) button.click();
}
