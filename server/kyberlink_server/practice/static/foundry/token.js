import { Actor } from "./actor.js";
import { placeableOf } from "./canvas.js";
import { documentType } from "./document.js";
import { world } from "./session.js";
import { onlyKeys } from "./strict.js";
import { merged } from "./utils.js";

/** @import { Point, Scene } from "./scene.js" */
/** @import { User } from "./user.js" */
/** @import { Data } from "./utils.js" */

const GLIDE_MS = 350;
const FRAME_MS = 25;

export class TokenDocument extends documentType("Token", {
  name: "",
  actorId: /** @type {string | null} */ (null),
  actorLink: false,
  delta: /** @type {Data} */ ({}),
  texture: { src: "practice/art/stranger.svg" },
  x: 0,
  y: 0,
  elevation: 0,
  width: 1,
  height: 1,
  hidden: false,
  disposition: -1,
  level: /** @type {string | null} stored, as in version 14, and not drawn */ (null),
}) {
  /** @type {Actor | null} */
  #synthetic = null;
  /** @type {{from: Point, began: number} | null} */
  #glide = null;
  #timer = 0;

  /** @returns {Scene} */
  get _scene() {
    return this.parent;
  }

  get baseActor() {
    return world.Actor.get(this.actorId) ?? null;
  }

  /** @returns {Actor | null} */
  get actor() {
    return this.actorLink ? this.baseActor : this.#synthetic;
  }

  get isLinked() {
    return this.actorLink;
  }

  get hasPlayerOwner() {
    return this.actor?.hasPlayerOwner ?? false;
  }

  /** Null unless this tab is viewing the token's scene. */
  get object() {
    return placeableOf(this);
  }

  /** @param {User} user */
  _levelOf(user) {
    return this.actor?._levelOf(user) ?? 0;
  }

  /** @param {Data} stored */
  _load(stored) {
    const old = this._source;
    const moved = this.id && (old.x !== (stored.x ?? 0) || old.y !== (stored.y ?? 0));
    if (moved && this._scene.isView) {
      this.#glide = { from: { x: this.x, y: this.y }, began: performance.now() };
    }
    super._load(stored);
  }

  _prepare() {
    this._prepareActor();
    this.#step();
  }

  _prepareActor() {
    const base = this.baseActor?._source;
    if (this.actorLink || !base) return void (this.#synthetic = null);
    const { delta } = this._source;
    const [effects, items] = ["effects", "items"].map((field) => {
      const byId = new Map([...base[field], ...(delta[field] ?? [])].map((own) => [own._id, own]));
      return [...byId.values()].filter((document) => !document._tombstone);
    });
    this.#synthetic ??= Object.assign(new Actor(), { parent: this });
    this.#synthetic._load({ ...merged(base, delta), _id: base._id, effects, items });
  }

  /** While a token glides, only `_source` holds where it is going. */
  #step() {
    clearTimeout(this.#timer);
    if (!this.#glide) return;
    const { from, began } = this.#glide;
    const done = Math.min(1, (performance.now() - began) / GLIDE_MS);
    this.x = from.x * (1 - done) + this._source.x * done;
    this.y = from.y * (1 - done) + this._source.y * done;
    if (done < 1) this.#timer = setTimeout(() => this.#step(), FRAME_MS);
    else this.#glide = null;
    this.object?.refresh();
  }

  /** @param {Point} corner */
  getCenterPoint({ x, y } = this) {
    const half = this._scene.grid.size / 2;
    return { x: x + this.width * half, y: y + this.height * half, elevation: this.elevation };
  }

  /**
   * The last place on the straight way to `goal` before a wall.
   * @param {Point} goal
   * @returns {Point}
   */
  _reach(goal) {
    const { grid, walls } = this._scene;
    const start = { x: this._source.x, y: this._source.y };
    const [dx, dy] = [goal.x - start.x, goal.y - start.y];
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy)) / grid.size);
    const snap = (/** @type {number} */ pixels) => Math.round(pixels / grid.size) * grid.size;
    const origin = this.getCenterPoint(start);
    let reached = start;
    for (let step = 1; step <= steps; step++) {
      const exact = { x: start.x + (dx * step) / steps, y: start.y + (dy * step) / steps };
      if (walls.some((wall) => wall._stops(origin, this.getCenterPoint(exact)))) return reached;
      const cell = { x: snap(exact.x), y: snap(exact.y) };
      if (!walls.some((wall) => wall._stops(origin, this.getCenterPoint(cell)))) reached = cell;
    }
    return goal;
  }

  /**
   * @param {Data} change
   * @param {Data} options
   */
  _constrain(change, options = {}) {
    if (!("x" in change || "y" in change)) return change;
    const [x, y] = ["x", "y"].map((axis) => Math.round(change[axis] ?? this._source[axis]));
    const free = options.constrainOptions?.ignoreWalls || !this._scene.isView;
    return { ...change, ...(free ? { x, y } : this._reach({ x, y })) };
  }

  /**
   * @param {Data} waypoint
   * @param {Data} options
   * @returns {Promise<boolean>} whether the token got there
   */
  async move(waypoint, options = {}) {
    onlyKeys("the waypoint field", waypoint, ["x", "y", "elevation"]);
    await this.update(waypoint, options);
    return Object.entries(waypoint).every(([key, value]) => this._source[key] === value);
  }
}
