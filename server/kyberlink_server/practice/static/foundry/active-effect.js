import { documentType } from "./document.js";
import { session } from "./session.js";
import { getProperty, isPlain, setProperty } from "./utils.js";

/** @import { Data } from "./utils.js" */

export const SHOW_ICON = { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 };
/** Version 14's types of change, in the order of version 13's modes. */
const TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const ADD = 2;
/** @type {Record<string, (current: number, value: number) => number>} */
const ON_NUMBERS = {
  multiply: (a, b) => a * b,
  add: (a, b) => a + b,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_, b) => b,
};

/** @type {(changes: unknown) => Data[]} */
const listed = (changes) => (Array.isArray(changes) ? changes.filter(isPlain) : []);
/** @type {(change: Data) => Data} */
const typed = ({ mode, ...change }) => ({ type: TYPES[mode ?? ADD], ...change });

export class ActiveEffect extends documentType("ActiveEffect", {
  name: "",
  img: /** @type {string | null} */ (null),
  description: "",
  origin: /** @type {string | null} */ (null),
  disabled: false,
  statuses: /** @type {any} a list in the source, and a Set once prepared */ ([]),
  changes: /** @type {Data[]} */ ([]),
  system: /** @type {Data} */ ({}),
  transfer: true,
  duration: /** @type {Data} */ ({}),
  showIcon: SHOW_ICON.CONDITIONAL,
}) {
  /** @param {Data} data */
  static _clean(data) {
    const { changes, ...cleaned } = data;
    if (session.generation < 14) {
      delete cleaned.showIcon;
      return changes ? { ...cleaned, changes } : cleaned;
    }
    // Version 14 moves the changes of older data into `system`.
    if (!changes || cleaned.system?.changes) return cleaned;
    return { ...cleaned, system: { ...cleaned.system, changes: listed(changes).map(typed) } };
  }

  /** In version 14's terms, from wherever this version keeps them. */
  get _changes() {
    const { changes, system } = this._source;
    return listed(session.generation < 14 ? changes : system?.changes).map(typed);
  }

  _prepare() {
    this.statuses = new Set(this._source.statuses);
    if (session.generation < 14) Object.assign(this, { showIcon: undefined });
  }

  get active() {
    return !this.disabled;
  }

  /** The actor that it changes. */
  get target() {
    return this.parent.documentName === "Item" && this.transfer ? this.parent.actor : this.parent;
  }

  get isTemporary() {
    const { value, seconds, rounds, turns } = this.duration;
    const timed = Boolean(seconds || rounds || turns);
    return session.generation < 14 ? timed || this.statuses.size > 0 : timed || Boolean(value);
  }

  get _hasIcon() {
    if (this.disabled || !this.img) return false;
    if (session.generation < 14 || this.showIcon === SHOW_ICON.CONDITIONAL) return this.isTemporary;
    return this.showIcon === SHOW_ICON.ALWAYS;
  }
}

/**
 * Custom changes are left to the game system.
 * @param {ActiveEffect[]} effects
 * @param {Data} actor its `system` and `flags`, changed in place
 */
export function applyChanges(effects, actor) {
  const changes = effects.flatMap((effect) => effect._changes);
  const priority = (/** @type {Data} */ c) => c.priority ?? TYPES.indexOf(c.type) * 10;
  for (const { key, type, value } of changes.sort((a, b) => priority(a) - priority(b))) {
    if (!/^(system|flags)\./.test(key) || type === "custom") continue;
    const result = changed(getProperty(actor, key), type, value);
    if (result !== undefined && !Number.isNaN(result)) setProperty(actor, key, result);
  }
}

/**
 * The value is read as the kind of thing that it changes.
 * @param {unknown} current
 * @param {string} type
 * @param {unknown} value
 */
function changed(current, type, value) {
  const parsed = /^[+-]?\d+(\.\d+)?$/.test(`${value}`) ? Number(value) : value;
  if (Array.isArray(current)) return type === "add" ? [...current, parsed] : [parsed];
  if (typeof current === "number") return ON_NUMBERS[type]?.(current, Number(value));
  if (type !== "add" && type !== "override") return undefined;
  if (typeof current === "string") return `${type === "add" ? current : ""}${value}`;
  if (typeof current !== "boolean") return parsed;
  return (type === "add" && current) || Boolean(parsed && parsed !== "false");
}
