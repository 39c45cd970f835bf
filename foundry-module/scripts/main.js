/** Kyberlink forwards, applies and draws. Every rule is on the server. */

import { followAttacks } from "./attacks.js";
import { followCards } from "./cards.js";
import { notify, onNews } from "./common.js";
import { connect, registerSettings } from "./connection.js";
import { watchCountsForCrossings } from "./counts.js";
import { watchForEditing } from "./editing.js";
import { showIndicator } from "./indicator.js";
import { followTheWorld, onWorldChange } from "./leader.js";
import { offerNpcTurns } from "./npcs.js";
import { openPanel, refreshPanels } from "./panel.js";
import { offerPowers } from "./powers.js";
import { startRelaying } from "./requests.js";
import { offerSelfCheck } from "./selfcheck-menu.js";
import { watchForCrossings } from "./sheets.js";

Hooks.once("init", () => {
  registerSettings();
  offerPowers();
  offerNpcTurns();
  showIndicator();
  followCards();
  followAttacks();
  offerSelfCheck();
});

Hooks.once("ready", () => {
  watchForCrossings();
  watchCountsForCrossings();
  watchForEditing();
  followTheWorld();
  startRelaying();
  keepWindowsCurrent();
  callTheGm();
  connect();
});

function keepWindowsCurrent() {
  onWorldChange(refreshPanels);
  Hooks.on("createChatMessage", refreshPanels);
  Hooks.on("updateChatMessage", refreshPanels);
  Hooks.on("targetToken", (user) => user.id === game.user.id && refreshPanels());
  onNews("changed", refreshPanels);
  onNews("state", refreshPanels);
}

function callTheGm() {
  onNews("secret", ({ text, urgent }) =>
    urgent ? openPanel({ do: "gm_screen" }) : notify("info", text),
  );
  const asked = new Set();
  onNews("units", (/** @type {string[]} */ units) => {
    if (units.some((unit) => !asked.has(unit))) openPanel({ do: "gm_screen" });
    for (const unit of units) asked.add(unit);
  });
}
