// Tokens on the map: how they look, and selecting, targeting and dragging them.

import { canvas } from "../foundry/canvas.js";
import { viewedCombat } from "../foundry/combat.js";
import { Hooks } from "../foundry/hooks.js";
import { notifications } from "../foundry/notifications.js";
import { attempt, byId, h, redraw } from "./dom.js";
import { place, scenePoint } from "./geometry.js";
import { closeHud, toggleHud } from "./hud.js";
import { bar, isObject, poolsOf, sideOf } from "./looks.js";
import { holder } from "./slots.js";

/** @import { Token } from "../foundry/canvas.js" */

const DOUBLE_CLICK_MS = 300;
const DRAG_PIXELS = 5;

/** @type {Map<Token, HTMLElement>} */
const elements = new Map();

export function hoveredToken() {
  return [...elements].find(([, element]) => element.matches(":hover"))?.[0];
}

export function drawTokens() {
  const visible = canvas.tokens.placeables.filter((token) => token.isVisible);
  for (const [token, element] of elements) {
    if (visible.includes(token)) continue;
    element.remove();
    elements.delete(token);
  }
  for (const token of visible) paint(token, elements.get(token) ?? add(token));
}

/** @param {Token} token */
function add(token) {
  let lastRightClick = -Infinity;
  const target = (/** @type {MouseEvent} */ event) =>
    token.setTarget(!token.isTargeted, { releaseOthers: !event.shiftKey });
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    if (event.button !== 0 || aim.contains(/** @type {Node} */ (event.target))) return;
    closeHud();
    // A player cannot select an enemy, so the click can only mean "that one".
    if (token.control({ releaseOthers: !event.shiftKey })) drag(token, element, event);
    else target(event);
  };
  const oncontextmenu = (/** @type {MouseEvent} */ event) => {
    const double = event.timeStamp - lastRightClick < DOUBLE_CLICK_MS;
    lastRightClick = double ? -Infinity : event.timeStamp;
    if (double) {
      closeHud();
      target(event);
    } else if (token.isOwner) {
      token.control({ releaseOthers: !token.controlled });
      toggleHud(token);
    }
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Enter" && event.target === element && token.control();
  const aim = h("button.aim", { type: "button", title: "Target (T)", onclick: target }, "◎");
  const onpointerenter = () => Hooks.callAll("hoverToken", token, true);
  const onpointerleave = () => Hooks.callAll("hoverToken", token, false);
  const listeners = { onpointerdown, onpointerenter, onpointerleave, oncontextmenu, onkeydown };
  const element = h("div.token", { tabindex: 0, ...listeners }, h("div.face"), aim);
  elements.set(token, element);
  byId("tokens").append(place(element, token.document._source));
  return element;
}

/**
 * @param {Token} token
 * @param {HTMLElement} element
 */
function paint(token, element) {
  const { name, actor, elevation, texture, hidden, _source, _scene } = token.document;
  element.dataset.tokenName = name;
  element.dataset.side = sideOf(token.document);
  const states = {
    controlled: token.controlled,
    targeted: token.isTargeted,
    concealed: hidden,
    raised: elevation > 0,
    thing: isObject(actor),
    acting: holder(viewedCombat())?.token === token.document,
  };
  for (const [state, on] of Object.entries(states)) element.classList.toggle(state, on);
  place(element, _source);

  const icons = (actor?.effects.filter((e) => e._hasIcon) ?? []).map((e) => [e.img, e.name]);
  const bars = token.isOwner ? poolsOf(actor).filter((pool) => pool.onToken) : [];
  const height = `${elevation > 0 ? "+" : ""}${Number(elevation.toFixed(2))} ${_scene.grid.units}`;
  const shown = [name, texture.src, icons, height, bars];
  redraw(element.children[0], shown, () => [
    h("img.portrait", { src: texture.src, alt: "", draggable: "false" }),
    bars.length > 0 && h("div.bars", {}, ...bars.map(bar)),
    h("div.effects", {}, ...icons.map(([src, alt]) => h("img", { src, alt, title: alt }))),
    h("span.elevation", {}, elevation !== 0 && height),
    h("span.name", {}, name),
  ]);
}

/**
 * @param {Token} token
 * @param {HTMLElement} element
 * @param {PointerEvent} down
 */
function drag({ document: token }, element, down) {
  const { grid, width, height } = token._scene;
  const start = { x: token._source.x, y: token._source.y };
  const grabbed = scenePoint(down);
  const label = h("span");
  const ghost = h("div.ghost", {}, h("img", { src: token.texture.src, alt: "" }), label);
  /** @type {(pixels: number, most: number) => number} */
  const snap = (pixels, most) =>
    Math.max(0, Math.min(Math.round(pixels / grid.size) * grid.size, most));
  let goal = start;
  let blocked = false;

  element.setPointerCapture(down.pointerId);
  element.onpointermove = (event) => {
    if (!ghost.isConnected && Math.hypot(event.x - down.x, event.y - down.y) < DRAG_PIXELS) return;
    const at = scenePoint(event);
    goal = {
      x: snap(start.x + at.x - grabbed.x, width - token.width * grid.size),
      y: snap(start.y + at.y - grabbed.y, height - token.height * grid.size),
    };
    const reached = token._reach(goal);
    blocked = reached !== goal;
    const cells = Math.hypot(reached.x - start.x, reached.y - start.y) / grid.size;
    label.textContent = `${Math.round(cells * grid.distance)} ${grid.units}`;
    ghost.classList.toggle("blocked", blocked);
    element.append(place(ghost, { x: reached.x - start.x, y: reached.y - start.y }));
  };
  element.onpointerup = () => {
    if (blocked) notifications.warn("A wall is in the way.");
    if (goal !== start) attempt(token.update(goal));
  };
  element.onlostpointercapture = () => {
    element.onpointermove = element.onpointerup = null;
    ghost.remove();
  };
}
