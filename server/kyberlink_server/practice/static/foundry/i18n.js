import { strict } from "./strict.js";
import { expandObject, getProperty, merged } from "./utils.js";

/** @import { Data } from "./utils.js" */

/** English, for the keys that the user's language lacks. @type {Data} */
let fallback = {};

/** @param {string} lang @param {object} table */
export function addTranslations(lang, table) {
  if (lang === i18n.lang) i18n.translations = merged(i18n.translations, expandObject(table));
  else fallback = merged(fallback, expandObject(table));
}

/** @param {string} key @returns {string | undefined} */
function find(key) {
  const found = [i18n.translations, fallback].map((table) => getProperty(table, key));
  return found.find((one) => typeof one === "string");
}

export const i18n = strict("game.i18n", {
  lang: "en",
  translations: /** @type {Data} */ ({}),

  /** @param {string} key */
  has(key) {
    return find(key) !== undefined;
  },

  /**
   * @param {string} key
   * @returns {string}
   */
  localize(key) {
    return find(key) ?? key;
  },

  /**
   * @param {string} key
   * @param {Record<string, unknown>} data
   * @returns {string}
   */
  format(key, data = {}) {
    return i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => String(data[name]));
  },
});
