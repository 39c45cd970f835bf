/** Lays the server's overlays over the map, and keeps each on the tokens that it names. */

import { ID, element, onNews, serially } from "./common.js";
import { tokenAt } from "./documents.js";
import { onWorldChange } from "./leader.js";
import { morph } from "./morph.js";

const FLASH_MS = 3000;
const SWITCHES = /** @type {const} */ (["overlays", "motion"]);

export const layer = element("div", { class: `${ID} kl-overlays` });
const reach = layer.appendChild(element("div", {}));
/** By token. @type {Map<string, HTMLElement>} */
const pieces = new Map();
/** @type {Token | null} */
let hovered = null;

export function showOverlays() {
  for (const key of SWITCHES) {
    const [name, hint] = [`KYBERLINK.${key}.name`, `KYBERLINK.${key}.hint`];
    const shape = /** @type {const} */ ({ scope: "client", config: true, type: Boolean });
    game.settings.register(ID, key, { ...shape, name, hint, default: true, onChange: follow });
  }
  // Foundry empties the HUD whenever it draws a scene.
  Hooks.on("renderHeadsUpDisplayContainer", follow);
  Hooks.on("refreshToken", follow);
  Hooks.on("sightRefresh", follow);
  Hooks.on("hoverToken", (token, over) => point(over ? token : null));
  Hooks.on("renderTokenHUD", () => point(null));
  onWorldChange(follow);
  onNews("overlays", draw);
  onNews("reach", (html) => {
    morph(reach, html, false);
    follow();
  });
}

/** @param {OverlayNews} news */
function draw({ whole, pieces: changed, flashes }) {
  for (const token of new Set([...(whole ? pieces.keys() : []), ...Object.keys(changed)])) {
    const [piece, html] = [pieces.get(token) ?? element("div", {}), changed[token]];
    if (html) morph(piece, html, false);
    if (html && !pieces.has(token)) pieces.set(token, layer.appendChild(piece));
    if (!html && pieces.delete(token)) piece.remove();
  }
  for (const html of flashes) {
    const flash = layer.appendChild(element("div", { class: "kl-flash" }));
    morph(flash, html, false);
    setTimeout(() => flash.remove(), FLASH_MS);
  }
  follow();
}

/** @param {Token | null} token */
function point(token) {
  hovered = token;
  follow();
}

/** It runs before the browser next paints, so nothing is ever seen out of place. */
const follow = serially(async () => {
  const hud = game.settings.get(ID, "overlays") && canvas.hud?.element;
  if (!hud) return layer.remove();
  if (layer.parentElement !== hud) hud.prepend(layer);
  layer.classList.toggle("kl-still", !game.settings.get(ID, "motion"));
  layer.style.setProperty("--cell", `${canvas.grid?.size}px`);
  for (const part of layer.querySelectorAll("[data-at]")) place(/** @type {HTMLElement} */ (part));
});

/** @param {HTMLElement} part */
function place(part) {
  const { at = "", to = at } = part.dataset;
  const [from, goal] = [at, to].map((uuid) => tokenAt(uuid)?.object);
  // The HUD lies above the fog.
  const seen = from?.isVisible && (goal === from || goal?.isVisible);
  part.hidden = !seen;
  if (!seen || !from || !goal) return;
  const [a, b] = [from, goal].map((token) => token.document.getCenterPoint());
  const { width, height } = from.document;
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const own = `--x: ${a.x}px; --y: ${a.y}px; --w: ${width}; --h: ${height}`;
  const way = `--length: ${Math.hypot(dx, dy)}px; --angle: ${Math.atan2(dy, dx)}rad`;
  const style = `${own}; ${way}; --goal: ${goal.document.width}`;
  if (part.getAttribute("style") !== style) part.setAttribute("style", style);
  part.toggleAttribute("data-pointed", from === hovered);
  /** @type {HTMLElement | null} */
  const tip = from === hovered ? part.querySelector(".kl-tip") : null;
  if (!tip) return;
  // A tooltip keeps its size at any zoom, and opens towards the middle of the window.
  const box = part.getBoundingClientRect();
  tip.style.scale = String(part.offsetWidth / box.width);
  tip.dataset.opens = `${box.x < innerWidth / 2 ? "right" : "left"} ${box.y < innerHeight / 2 ? "down" : "up"}`;
}
