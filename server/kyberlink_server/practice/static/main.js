// Finds the key and the seat, connects, and starts the game.

import { canvas } from "./foundry/canvas.js";
import { connect, Refusal } from "./foundry/connection.js";
import { start } from "./foundry/game.js";
import { me, session } from "./foundry/session.js";
import { strict } from "./foundry/strict.js";
import { showChat } from "./table/chat.js";
import { showControls } from "./table/controls.js";
import { byId } from "./table/dom.js";
import { showGate } from "./table/gate.js";
import { showGuide } from "./table/guide.js";
import { showHotbar } from "./table/hotbar.js";
import { closeHud, toggleHud } from "./table/hud.js";
import { acceptExports } from "./table/importing.js";
import { showMap } from "./table/map.js";
import { showPlayers } from "./table/players.js";
import { showPoints } from "./table/points.js";
import { offerSettings } from "./table/settings.js";
import { showSheet } from "./table/sheet.js";
import { showToolbar } from "./table/toolbar.js";
import { showTracker } from "./table/tracker.js";

const KEY = "practice.key";
const SEAT = "practice.seat";
const query = new URLSearchParams(location.search);

function keyInLink() {
  // A "+" in a key is not a space.
  return new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("key");
}

function renderInterface() {
  byId("table").hidden = false;
  document.title = `${me().name} · ${session.table.title} · Kyberlink practice table`;
  for (const show of [showToolbar, showMap, showSheet, showPoints, showTracker, showGuide]) show();
  acceptExports();
  offerSettings();
  canvas.tokens.hud = strict("canvas.tokens.hud", {
    /** @param {import("./foundry/canvas.js").Token} token */
    async bind(token) {
      closeHud();
      toggleHud(token);
    },
    close: async () => void closeHud(),
  });
  return {
    chat: showChat(),
    players: showPlayers(),
    hotbar: showHotbar(),
    controls: showControls(),
  };
}

/**
 * @param {boolean} setAside whether a damaged file makes way for a fresh table
 * @returns {Promise<void>}
 */
async function enter(setAside = false) {
  const key = keyInLink() || localStorage.getItem(KEY);
  const seat = query.get("user") ?? sessionStorage.getItem(SEAT);
  const [game, generation] = [query.get("game"), query.get("foundry")];
  if (![null, "13", "14"].includes(generation) || ![null, "gm", "cogm", "player"].includes(seat)) {
    return showGate({ code: "address" });
  }
  if (!key) return showGate({ code: "no_key" });

  const answer = await connect({ key, game, seat, set_aside: setAside });
  if (answer.type !== "welcome") return showGate(answer, () => enter(true));
  session.generation = Number(generation ?? answer.table.system.generation);
  byId("gate").hidden = true;
  localStorage.setItem(KEY, key);
  sessionStorage.setItem(SEAT, answer.seat);
  // Keeps the key out of screenshots and shared screens.
  history.replaceState(null, "", location.pathname + location.search);
  if (answer.seat !== "player" && !query.has("unpaired")) {
    const link = `${location.origin}/#key=${encodeURIComponent(key)}`;
    localStorage.setItem("kyberlink.link", JSON.stringify(link));
  }
  await start(answer, renderInterface);
  document.body.dataset.ready = "true";
}

// Pasting the link into a tab that is already here changes only the fragment.
window.addEventListener("hashchange", () => keyInLink() && location.reload());
window.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal && document.body.dataset.offline) event.preventDefault();
});
await enter();
