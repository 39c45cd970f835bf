// foundry.utils

/** @typedef {Record<string, any>} Data */

const ID_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export function randomID(length = 16) {
  const numbers = crypto.getRandomValues(new Uint32Array(length));
  return Array.from(numbers, (n) => ID_LETTERS[n % ID_LETTERS.length]).join("");
}

/** @param {unknown} value */
export function escapeHTML(value) {
  return String(value).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/**
 * @param {any} object
 * @param {string} path
 * @returns {any}
 */
export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  const step = (/** @type {any} */ at, /** @type {string} */ key) =>
    at && typeof at === "object" && key in at ? at[key] : undefined;
  return path.split(".").reduce(step, object);
}

/**
 * @param {Data} object
 * @param {string} path
 * @param {unknown} value
 */
export function setProperty(object, path, value) {
  const [key, ...rest] = path.split(".");
  if (!rest.length) return void (object[key] = value);
  if (!Object.hasOwn(object, key) || !isPlain(object[key])) object[key] = {};
  setProperty(object[key], rest.join("."), value);
}

/**
 * @param {any} object
 * @param {string} path
 */
export function hasProperty(object, path) {
  return getProperty(object, path) !== undefined;
}

/**
 * @param {unknown} value
 * @returns {value is Data}
 */
export function isPlain(value) {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/**
 * A new object: nested objects merge, and everything else is replaced.
 * @param {Data} base
 * @param {Data} over
 * @returns {Data}
 */
export function merged(base, over) {
  const entries = Object.entries(over).map(([key, value]) => {
    const both = Object.hasOwn(base, key) && isPlain(base[key]) && isPlain(value);
    return [key, both ? merged(base[key], value) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

/**
 * Dotted keys become nested objects at every depth, even inside flags.
 * @param {any} value
 * @returns {any}
 */
export function expandObject(value) {
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, expandObject);
  if (!isPlain(value)) return value;
  const branches = Object.entries(value).map(([path, leaf]) =>
    path.split(".").reduceRight((inner, key) => ({ [key]: inner }), expandObject(leaf)),
  );
  return branches.reduce(merged, {});
}

/**
 * The part of `change` that differs from `original`.
 * @param {Data} original
 * @param {Data} change
 * @returns {Data}
 */
export function diffObject(original, change) {
  const differing = Object.entries(change).flatMap(([key, value]) => {
    if (key.startsWith("-=")) return Object.hasOwn(original, key.slice(2)) ? [[key, value]] : [];
    if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value);
      return Object.keys(inner).length ? [[key, inner]] : [];
    }
    const same = value === undefined || JSON.stringify(value) === JSON.stringify(original[key]);
    return same ? [] : [[key, value]];
  });
  return Object.fromEntries(differing);
}

/**
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} callback
 * @param {number} delay
 */
export function debounce(callback, delay) {
  let timer = 0;
  return (/** @type {A} */ ...args) => {
    clearTimeout(timer);
    timer = setTimeout(() => callback(...args), delay);
  };
}

/**
 * @param {string} data
 * @param {string} type
 * @param {string} filename
 */
export function saveDataToFile(data, type, filename) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
