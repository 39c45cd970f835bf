/** NPCs' turns: the window that offers them, and its keys. The server chooses and plays. */

import { ID, notify, onNews } from "./common.js";
import { bindKey } from "./keys.js";
import { openPanel } from "./panel.js";
import { request } from "./requests.js";

const CHOICES = ["choice1", "choice2", "choice3"];

export function offerNpcTurns() {
  CHOICES.forEach((action, n) => bindKey(action, `Digit${n + 1}`, () => choose(n), true));
  bindKey("pause", "KeyP", pause, true);
  bindKey("npcs", "KeyN", () => openPanel({ do: "npcs" }), true);
  onNews("turn", showTurn);
}

function showTurn() {
  const labels = [...CHOICES, "pause", "npcs"].map((action) => {
    const [{ key = "", modifiers = [] } = {}] = game.keybindings.get(ID, action);
    return [action, [...modifiers, key.replace(/^(Key|Digit)/, "")].join("+")];
  });
  return openPanel({ do: "npc_turn", args: Object.fromEntries(labels) });
}

/** A key presses the button that is showing, so it never plays what the GM has not seen. @param {number} n */
function choose(n) {
  const button = document.querySelectorAll(`#${ID}-npc_turn .kl-choice`)[n];
  if (button instanceof HTMLElement && button.checkVisibility()) button.click();
  else showTurn();
}

async function pause() {
  const reply = await request({ do: "pause_npcs" });
  if (reply.ok) await showTurn();
  else notify("warn", reply.error.message);
}
