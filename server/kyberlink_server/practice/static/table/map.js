// The scene's picture, walls and doors, and the keys that act on the map.

import { instances } from "../foundry/application.js";
import { canvas } from "../foundry/canvas.js";
import { isTyping } from "../foundry/keybindings.js";
import { me, session, watch } from "../foundry/session.js";
import { attempt, button, byId, h, redraw } from "./dom.js";
import { place } from "./geometry.js";
import { closeHud, refreshHud } from "./hud.js";
import { drawRegions } from "./regions.js";
import { drawTokens, hoveredToken } from "./tokens.js";

/** @import { Scene, Wall } from "../foundry/scene.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function showMap() {
  const board = byId("board");
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  byId("backdrop").addEventListener("pointerdown", () => {
    closeHud();
    canvas.tokens.releaseAll();
  });
  window.addEventListener("keydown", onKey);
  new ResizeObserver(alignHud).observe(board);
  watch(() => {
    const scene = session.viewed;
    board.hidden = !scene;
    if (scene) drawScene(scene);
    drawTokens();
    refreshHud();
  });
}

function alignHud() {
  const zoom = byId("board").getBoundingClientRect().width / (session.viewed?.width ?? 1);
  byId("hud").style.setProperty("--zoom", String(zoom || 1));
}

/** @param {Scene} scene */
function drawScene(scene) {
  const { width, height, grid, background, walls } = scene;
  const board = byId("board");
  board.style.setProperty("--columns", String(width / grid.size));
  board.style.setProperty("--rows", String(height / grid.size));
  board.dataset.scale = `1 square = ${grid.distance} ${grid.units}`;
  if (board.dataset.width !== String(width)) alignHud();
  board.dataset.width = String(width);
  const backdrop = byId("backdrop");
  if (backdrop.getAttribute("src") !== background.src) backdrop.setAttribute("src", background.src);
  drawRegions(scene);
  byId("walls").setAttribute("viewBox", `0 0 ${width} ${height}`);
  redraw(byId("walls"), [scene.id, walls.contents], () =>
    ["under", "over"].flatMap((layer) => walls.map((wall) => line(wall, layer))),
  );
  const doors = walls.filter((wall) => wall.door === 1 || (wall.door === 2 && me().isGM));
  redraw(byId("doors"), [scene.id, doors], () => doors.map(doorButton));
}

/**
 * @param {Wall} wall
 * @param {string} layer
 */
function line(wall, layer) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "path");
  const [x1, y1, x2, y2] = wall.c;
  element.setAttribute("d", `M${x1} ${y1}L${x2} ${y2}`);
  element.setAttribute("pathLength", "100");
  element.classList.add(layer, wall.door === 1 ? "door" : wall.sight ? "solid" : "field");
  element.classList.toggle("open", wall.isOpen);
  return element;
}

/** @param {Wall} wall */
function doorButton(wall) {
  const label = wall.isOpen ? "Close the door" : "Open the door";
  const toggle = () => wall.update({ ds: wall.isOpen ? 0 : 1 });
  const element = button("", toggle, { "aria-label": label, title: label });
  element.classList.toggle("open", wall.isOpen);
  element.append(h("img", { src: "/practice/art/door.svg", alt: "" }));
  const [x1, y1, x2, y2] = wall.c;
  return place(element, { x: (x1 + x2) / 2, y: (y1 + y2) / 2 });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") {
    if (instances.size) for (const application of instances.values()) void application.close();
    else if (!closeHud()) canvas.tokens.releaseAll();
  }
  if (isTyping() || event.ctrlKey || event.metaKey || event.altKey) return;
  const selected = canvas.tokens.controlled.map((token) => token.document);
  if (event.code === "KeyT" && !event.repeat) {
    const token = hoveredToken();
    const releaseOthers = !event.shiftKey;
    if (token) token.setTarget(!token.isTargeted, { releaseOthers });
    else if (releaseOthers) for (const target of me().targets) target.setTarget(false);
  } else if (event.key === "Delete" && me().isGM && !event.repeat) {
    const ids = selected.map((token) => token.id);
    attempt(session.viewed?.deleteEmbeddedDocuments("Token", ids));
  } else if (event.key in ARROWS && session.viewed) {
    const { width, height, grid } = session.viewed;
    const [dx, dy] = ARROWS[event.key].map((cells) => cells * grid.size);
    for (const token of selected) {
      const [x, y] = [token._source.x + dx, token._source.y + dy];
      if (x >= 0 && y >= 0 && x < width && y < height) attempt(token.update({ x, y }));
    }
  }
}
