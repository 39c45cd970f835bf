// The outlines of a scene's Regions, for those to whom Foundry would show them.

import { me } from "../foundry/session.js";
import { byId, redraw } from "./dom.js";

/** @import { Region } from "../foundry/region.js" */
/** @import { Scene } from "../foundry/scene.js" */

const [GAMEMASTER, ALWAYS] = [1, 2];

/** @param {Scene} scene */
export function drawRegions({ id, width, height, regions }) {
  const shown = regions.filter(
    ({ visibility }) => visibility === ALWAYS || (visibility === GAMEMASTER && me().isGM),
  );
  byId("regions").setAttribute("viewBox", `0 0 ${width} ${height}`);
  redraw(byId("regions"), [id, shown], () => shown.flatMap(drawn));
}

/** @param {Region} region */
function drawn({ name, color, polygons }) {
  if (!polygons.length) return [];
  const [path, label] = ["path", "text"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  path.setAttribute("d", polygons.map(({ points }) => `M${points.join(" ")}Z`).join(""));
  const [xs, ys] = [0, 1].map((axis) => polygons[0].points.filter((_, n) => n % 2 === axis));
  label.setAttribute("x", String((Math.min(...xs) + Math.max(...xs)) / 2));
  label.setAttribute("y", String(Math.min(...ys) + 44));
  label.textContent = name;
  for (const part of [path, label]) part.setAttribute("color", color);
  return [path, label];
}
