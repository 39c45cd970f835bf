// Regions, with the four shapes that versions 13 and 14 share. They have no behaviours here.

import { documentType } from "./document.js";
import { session } from "./session.js";
import { strict, unimplemented } from "./strict.js";

/** @import { Data } from "./utils.js" */
/** @typedef {number[][]} Outline */

const ROUND_CORNERS = 48;

export class Region extends documentType("Region", {
  name: "",
  color: "#ffffff",
  shapes: /** @type {Data[]} */ ([]),
  elevation: /** @type {Data} */ ({ bottom: null, top: null }),
  visibility: 0,
}) {
  /** @param {Data} data */
  static _clean(data) {
    if (session.generation < 14) delete data.elevation?.topInclusive;
    else if (data._id && data.elevation) data.elevation.topInclusive ??= false;
    return data;
  }

  _prepare() {
    this.elevation.bottom ??= -Infinity;
    this.elevation.top ??= Infinity;
  }

  /** The outlines of what the shapes come to, in order. A hole is an outline within another. */
  get polygons() {
    /** @type {Outline[]} */
    let outlines = [];
    for (const shape of this.shapes) {
      const outline = outlineOf(shape);
      if (outlines.some((other) => cross(outline, other)))
        throw unimplemented("shapes of one Region whose edges cross");
      outlines = outlines.filter((other) => !encloses(outline, other[0]));
      const filled = outlines.filter((other) => encloses(other, outline[0])).length % 2 === 1;
      if (filled === Boolean(shape.hole)) outlines.push(outline);
    }
    return outlines.map((outline) => strict("PIXI.Polygon", { points: outline.flat() }));
  }
}

/**
 * @param {Data} shape
 * @returns {Outline}
 */
function outlineOf(shape) {
  const { type, x, y, width, height, radius, points, rotation = 0 } = shape;
  if (type === "polygon")
    return Array.from({ length: points.length / 2 }, (_, n) => points.slice(2 * n, 2 * n + 2));
  if (type === "rectangle") {
    if (session.generation >= 14 && (rotation || shape.anchorX || shape.anchorY))
      throw unimplemented("a turned or anchored rectangle in version 14");
    const [w, h] = [width / 2, height / 2];
    const corners = [-w, w, w, -w].map((across, n) => [across, n < 2 ? -h : h]);
    return turned(corners, rotation, x + w, y + h);
  }
  if (type !== "circle" && type !== "ellipse") throw unimplemented(`a Region's ${type}`);
  const { radiusX = radius, radiusY = radius } = shape;
  const angles = Array.from({ length: ROUND_CORNERS }, (_, n) => (2 * Math.PI * n) / ROUND_CORNERS);
  const corners = angles.map((angle) => [radiusX * Math.cos(angle), radiusY * Math.sin(angle)]);
  return turned(corners, rotation, x, y);
}

/**
 * @param {Outline} corners around the origin
 * @param {number} degrees clockwise
 * @param {number} x where the origin goes
 * @param {number} y
 */
function turned(corners, degrees, x, y) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  return corners.map(([a, b]) =>
    [x + a * cos - b * sin, y + a * sin + b * cos].map((n) => Math.round(n * 100) / 100),
  );
}

/** @param {Outline} outline */
function edges(outline) {
  return outline.map((corner, n) => [corner, outline[(n + 1) % outline.length]]);
}

/**
 * @param {Outline} outline
 * @param {number[]} point
 */
function encloses(outline, [x, y]) {
  const passed = edges(outline).filter(
    ([[x1, y1], [x2, y2]]) => y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1),
  );
  return passed.length % 2 === 1;
}

/**
 * @param {Outline} one
 * @param {Outline} other
 */
function cross(one, other) {
  /** @type {(edge: number[][], ends: number[][]) => boolean} */
  const parts = ([[x1, y1], [x2, y2]], ends) => {
    const [a, b] = ends.map(([x, y]) => (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1));
    return a > 0 !== b > 0;
  };
  return edges(one).some((a) => edges(other).some((b) => parts(a, b) && parts(b, a)));
}
