/** Kyberlink forwards, applies and draws. Every rule is on the server. */

import { offerApi } from "./api.js";
import { followAttacks } from "./attacks.js";
import { followCards } from "./cards.js";
import { onNews } from "./common.js";
import { connect, registerSettings } from "./connection.js";
import { watchCountsForCrossings } from "./counts.js";
import { watchForEditing } from "./editing.js";
import { showIndicator } from "./indicator.js";
import { followTheWorld, onWorldChange } from "./leader.js";
import { offerNpcTurns } from "./npcs.js";
import { showOverlays } from "./overlays.js";
import { refreshPanels } from "./panel.js";
import { offerPowers } from "./powers.js";
import { projectOverlays } from "./projector.js";
import { startRelaying } from "./requests.js";
import { offerGmPanel } from "./gm-panel.js";
import { offerSelfCheck } from "./selfcheck-menu.js";
import { watchForCrossings } from "./sheets.js";

Hooks.once("init", () => {
  registerSettings();
  offerApi();
  offerPowers();
  offerNpcTurns();
  offerGmPanel();
  showIndicator();
  showOverlays();
  projectOverlays();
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
