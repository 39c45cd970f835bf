// Rolls that have been evaluated, and are read back from their data. Nothing here throws dice.

import { CONFIG } from "./config.js";
import { onlyKeys, strict, unimplemented } from "./strict.js";

/** @import { Data } from "./utils.js" */

class DiceTerm {
  static DENOMINATION = "";

  /** @param {Data} data */
  constructor({ number, faces, modifiers, results, options }) {
    /** @type {number} */
    this.number = number;
    /** @type {number} */
    this.faces = faces;
    /** @type {string[]} */
    this.modifiers = modifiers;
    /** @type {Data[]} */
    this.results = results;
    /** @type {Data} */
    this.options = options;
    for (const one of this.results)
      onlyKeys("a die's result", one, ["result", "active", "discarded", "exploded"]);
  }

  get denomination() {
    const own = /** @type {typeof DiceTerm} */ (this.constructor).DENOMINATION;
    return own === "d" ? `d${this.faces}` : own;
  }

  get total() {
    return this.results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
  }
}
strict("DiceTerm", DiceTerm.prototype);

/** @param {Record<string, string>} names the game system's classes, by denomination */
export function registerDice(names) {
  for (const [key, name] of Object.entries({ d: "Die", c: "Coin", f: "FateDie", ...names })) {
    const Term = class extends DiceTerm {
      /** @override */
      static DENOMINATION = key;
    };
    CONFIG.Dice.terms[key] = Object.defineProperty(Term, "name", { value: name });
  }
}

/** @param {Data} data */
function termFrom(data) {
  if (!data.evaluated) throw unimplemented("a term that has not been evaluated");
  if (data.class === "OperatorTerm") return strict(data.class, { operator: data.operator });
  if (data.class === "NumericTerm") return strict(data.class, { number: data.number });
  const Term = Object.values(CONFIG.Dice.terms).find(({ name }) => name === data.class);
  if (!Term) throw unimplemented(`the roll term ${data.class}`);
  return new Term(data);
}

export class Roll {
  formula = "";
  total = 0;
  /** @type {object[]} */
  terms = [];

  /** @param {string} json */
  static fromJSON(json) {
    // The imitated game systems leave the terms of their own rolls out.
    const { formula, total, terms = [] } = JSON.parse(json);
    return Object.assign(new Roll(), { formula, total, terms: terms.map(termFrom) });
  }

  get dice() {
    return this.terms.filter((term) => term instanceof DiceTerm);
  }
}
strict("Roll", Roll.prototype);
strict("Roll", Roll);
