// The token HUD, with Foundry's markup so that modules can add to it.

import { CONFIG } from "../foundry/config.js";
import { Hooks } from "../foundry/hooks.js";
import { me } from "../foundry/session.js";
import { strict } from "../foundry/strict.js";
import { byId, h, numberInput } from "./dom.js";
import { place } from "./geometry.js";
import { poolsOf } from "./looks.js";

/** @import { Token } from "../foundry/canvas.js" */

/** @type {Token | null} */
let bound = null;
let shown = "";
let paletteOpen = false;

/** @param {Token} token */
export function toggleHud(token) {
  const wasOpen = bound === token;
  closeHud();
  if (wasOpen) return;
  bound = token;
  refreshHud();
}

/** @returns {boolean} whether it was open */
export function closeHud() {
  const wasOpen = bound !== null;
  [bound, shown, paletteOpen] = [null, "", false];
  clear();
  return wasOpen;
}

function clear() {
  // Taking a focused box off the page would fire its `change` in the middle of the removal.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest("#token-hud")) focused.blur();
  document.getElementById("token-hud")?.remove();
}

export function refreshHud() {
  if (!bound) return;
  if (!bound.controlled) return void closeHud();
  const { x, y, elevation, hidden } = bound.document._source;
  const [statuses, pool] = [[...(bound.actor?.statuses ?? [])], firstBar(bound)?.value];
  const now = JSON.stringify([x, y, elevation, hidden, pool, statuses, bound.isTargeted]);
  if (now !== shown) render(bound);
  shown = now;
}

/** @param {Token} token */
function firstBar({ actor }) {
  return poolsOf(actor).find((pool) => pool.onToken);
}

/**
 * @param {string} icon
 * @param {string} label
 * @param {boolean} active
 * @param {() => unknown} onclick
 */
function control(icon, label, active, onclick) {
  const attributes = { type: "button", title: label, "aria-label": label, onclick };
  return h(
    `button.control-icon${active ? ".active" : ""}`,
    attributes,
    h("img", { src: icon, alt: "" }),
  );
}

/** @param {Token} object */
function render(object) {
  const { document: token, actor } = object;
  const palette = h(
    "div.palette.status-effects",
    { hidden: !paletteOpen },
    ...CONFIG.statusEffects.map(({ id, name, img }) =>
      control(img, name, actor?.statuses.has(id) ?? false, () => actor?.toggleStatusEffect(id)),
    ),
  );
  const togglePalette = () => (palette.hidden = !(paletteOpen = !paletteOpen));
  const hide = () => token.update({ hidden: !token.hidden });
  const aim = () => object.setTarget(!object.isTargeted, { releaseOthers: false });
  const elevation = numberInput("Elevation", token.elevation, (n) =>
    token.update({ elevation: n }),
  );
  elevation.step = "any";
  const pool = firstBar(object);
  const element = h(
    "form.placeable-hud",
    { id: "token-hud", onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    h("div.col.left", {}, h("div.attribute.elevation", { title: "Elevation" }, elevation)),
    h(
      "div.col.middle",
      {},
      pool &&
        h(
          "div.attribute.bar1",
          { title: pool.label },
          numberInput(pool.label, pool.value, pool.save),
        ),
    ),
    h(
      "div.col.right",
      {},
      me().isGM && control("/practice/art/eye.svg", "Hide from players", token.hidden, hide),
      control("/practice/art/status/other.svg", "Statuses", false, togglePalette),
      control("/practice/art/target.svg", "Target", object.isTargeted, aim),
      palette,
    ),
  );
  clear();
  byId("hud").append(place(element, token._source));
  const hud = strict("TokenHUD", { document: token, object, actor, element, close: closeHud });
  Hooks.callAll("renderTokenHUD", hud, element, {}, {});
}
