// Works out the formulas that describe a game system. `imitations/formula.py` writes them.

import { escapeHTML, isPlain } from "./utils.js";

/** @import { Data } from "./utils.js" */

/** @type {(value: unknown) => number} */
const number = (value) => Number(value) || 0;
/** @type {(value: unknown) => any[]} */
const list = (value) => (Array.isArray(value) ? value : []);
/** @type {(work: (a: number, b: number) => unknown) => (a: unknown, b: unknown) => unknown} */
const numeric = (work) => (a, b) => work(number(a), number(b));

/**
 * The objects in an object, each followed by those that it holds under the `nests` keys.
 * @type {(listing: unknown, ...nests: string[]) => Data[]}
 */
function rows(listing, ...nests) {
  const own = isPlain(listing) ? Object.values(listing).filter(isPlain) : [];
  return own.flatMap((row) => [row, ...nests.flatMap((key) => rows(row[key], ...nests))]);
}

/** @type {Record<string, (...operands: any[]) => unknown>} */
const OPERATIONS = {
  get: (owner, key) => (owner && Object.hasOwn(owner, key) ? owner[key] : undefined),
  if: (test, then, otherwise) => (test ? then : otherwise),
  and: (...values) => values.reduce((a, b) => a && b),
  or: (...values) => values.reduce((a, b) => a || b),
  not: (value) => !value,
  eq: (a, b) => a === b,
  noteq: (a, b) => a !== b,
  in: (member, members) => list(members).includes(member),
  notin: (member, members) => !list(members).includes(member),
  lte: numeric((a, b) => a <= b),
  gte: numeric((a, b) => a >= b),
  lt: numeric((a, b) => a < b),
  gt: numeric((a, b) => a > b),
  add: numeric((a, b) => a + b),
  sub: numeric((a, b) => a - b),
  mult: numeric((a, b) => a * b),
  floordiv: numeric((a, b) => Math.floor(a / b)),
  mod: numeric((a, b) => a % b),
  min: numeric(Math.min),
  max: numeric(Math.max),
  int: (value) => parseInt(value),
  sum: (values) => list(values).reduce((total, value) => total + number(value), 0),
  text: (...parts) => parts.join(""),
  escape: (value) => escapeHTML(value ?? ""),
  join: (parts, between = ", ") => list(parts).join(between),
  words: (text) => `${text ?? ""}`.split(/\s+/).filter(Boolean),
  packed: (value) => btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(value)))),
  len: (members) => list(members).length,
  list: (...members) => members.flat(),
  dict: (...parts) =>
    Object.fromEntries(parts.flatMap((key, at) => (at % 2 ? [] : [[key, parts[at + 1]]]))),
  rows,
  entries: (owner) => Object.entries(owner ?? {}).map(([key, value]) => ({ key, value })),
  tally: (names) =>
    [...new Set(list(names))].map((name) => {
      const times = list(names).filter((other) => other === name).length;
      return times > 1 ? `${name} ×${times}` : name;
    }),
};

/**
 * @param {any} formula a constant, or a list of an operation and its operands
 * @param {Data} names the values, and the further functions, that it may use
 * @returns {any}
 */
export function evaluate(formula, names) {
  if (!Array.isArray(formula)) return formula;
  const [operation, ...operands] = formula;
  if (operation === "name") return names[operands[0]];
  if (operation === "each") {
    const [name, source, test, result] = operands;
    return list(evaluate(source, names))
      .map((member) => ({ ...names, [name]: member }))
      .flatMap((inner) => (evaluate(test, inner) ? [evaluate(result, inner)].flat() : []));
  }
  const work = OPERATIONS[operation] ?? names[operation];
  return work(...operands.map((operand) => evaluate(operand, names)));
}
