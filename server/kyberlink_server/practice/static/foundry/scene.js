import { Collection } from "./collection.js";
import { draw } from "./canvas.js";
import { documentType } from "./document.js";
import { Region } from "./region.js";
import { session } from "./session.js";
import { strict, unimplemented } from "./strict.js";
import { TokenDocument } from "./token.js";

/** @typedef {{x: number, y: number}} Point */

export class Wall extends documentType("Wall", {
  c: [0, 0, 0, 0],
  move: 20,
  sight: 20,
  light: 20,
  sound: 20,
  dir: 0,
  door: 0,
  ds: 0,
  threshold: { light: null, sight: null, sound: null, attenuation: false },
  levels: /** @type {string[]} stored, as in version 14, and not drawn */ ([]),
}) {
  get isOpen() {
    return this.door > 0 && this.ds === 1;
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  _stops(from, to) {
    if (!this.move || this.isOpen) return false;
    const [a, b] = [0, 2].map((at) => ({ x: this.c[at], y: this.c[at + 1] }));
    const [start, end] = [side(a, b, from), side(a, b, to)];
    return start !== 0 && start !== end && side(from, to, a) * side(from, to, b) <= 0;
  }
}

/**
 * Which side of the line from `a` to `b` a point is on: −1, 0 or 1.
 * @param {Point} a
 * @param {Point} b
 * @param {Point} point
 */
function side(a, b, point) {
  return Math.sign((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x));
}

export class Scene extends documentType("Scene", {
  name: "",
  active: false,
  navigation: true,
  width: 1400,
  height: 1100,
  padding: 0,
  background: { src: "" },
  grid: { type: 1, size: 100, distance: 1, units: "yd" },
}) {
  static embedded = { tokens: TokenDocument, walls: Wall, regions: Region };

  /** @type {Collection<TokenDocument>} */
  tokens = new Collection();
  /** @type {Collection<Wall>} */
  walls = new Collection();
  /** @type {Collection<Region>} */
  regions = new Collection();

  _prepare() {
    strict("Scene.grid", this.grid);
  }

  get dimensions() {
    if (this.padding) throw unimplemented("a scene with padding");
    const sceneRect = strict("sceneRect", { x: 0, y: 0, width: this.width, height: this.height });
    return strict("Scene.dimensions", { sceneRect });
  }

  get isView() {
    return session.viewed === this;
  }

  async view() {
    await draw(this);
    return this;
  }

  async activate() {
    return this.update({ active: true });
  }
}
