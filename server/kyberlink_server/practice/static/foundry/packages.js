// Loads a module from its manifest, unchanged.

import { addTranslations, i18n } from "./i18n.js";
import { relayed } from "./module-socket.js";
import { session } from "./session.js";
import { strict } from "./strict.js";

/** @import { Collection } from "./collection.js" */
/** @import { Data } from "./utils.js" */

/** @param {string} url */
async function fetchJSON(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.json();
}

/** @param {string} url */
function addStyles(url) {
  // Foundry 13 and later put a module's styles in a cascade layer above their own.
  const style = document.createElement("style");
  style.textContent = `@import ${JSON.stringify(url)} layer(modules);`;
  document.head.append(style);
  return new Promise((resolve) => Object.assign(style, { onload: resolve, onerror: resolve }));
}

/**
 * @param {string} id
 * @param {Collection<{id: string}>} modules
 * @returns {Promise<() => Promise<void>>} loads its translations, which come after `init`
 */
export async function loadModule(id, modules) {
  const folder = `/modules/${id}/`;
  /** @type {{esmodules?: string[], styles?: (string | Data)[], languages?: Data[]} & Data} */
  const manifest = await fetchJSON(`${folder}module.json`);
  const { title, version, esmodules = [], styles = [], languages = [] } = manifest;
  modules._items.set(id, strict("Module", { id, title, version, active: true, api: undefined }));
  session.scopes.push(id);
  if (manifest.socket) relayed.add(`module.${id}`);
  await Promise.all(styles.map((s) => addStyles(folder + (typeof s === "string" ? s : s.src))));
  for (const path of esmodules) await import(folder + path);
  return async () => {
    for (const { lang, path } of languages) {
      if ([i18n.lang, "en"].includes(lang)) addTranslations(lang, await fetchJSON(folder + path));
    }
  };
}
