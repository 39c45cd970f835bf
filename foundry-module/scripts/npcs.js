/** NPCs' turns: the window that offers them, and its keys. The server chooses and plays. */

import { ID, notify, onNews } from "./common.js";
import { openPanel } from "./panel.js";
import { request } from "./requests.js";

/** With Shift, since the hotbar has the digits alone and with Alt. */
export const KEYS = {
  choice1: "Digit1",
  choice2: "Digit2",
  choice3: "Digit3",
  pause: "KeyP",
  npcs: "KeyN",
};

export function offerNpcTurns() {
  const modifiers = [foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS.SHIFT];
  for (const [n, [action, key]] of Object.entries(KEYS).entries()) {
    game.keybindings.register(ID, action, {
      name: `KYBERLINK.keys.${action}`,
      editable: [{ key, modifiers }],
      restricted: true,
      onDown: () => {
        if (action === "npcs") openPanel({ do: "npcs" });
        else if (action === "pause") pause();
        else choose(n);
        return true;
      },
    });
  }
  onNews("turn", showTurn);
}

function showTurn() {
  const labels = Object.keys(KEYS).map((action) => {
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
