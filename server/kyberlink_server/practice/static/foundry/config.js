import { strict } from "./strict.js";

export const CONFIG = strict("CONFIG", {
  /** @type {{id: string, name: string, img: string, changes?: object[]}[]} */
  statusEffects: [],
  Dice: strict("CONFIG.Dice", { terms: /** @type {Record<string, any>} */ ({}) }),
  time: strict("CONFIG.time", { roundTime: 0, turnTime: 0 }),
});
