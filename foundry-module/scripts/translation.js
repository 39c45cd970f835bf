/** Turns the server's English into this user's language, by the phrases in their language file. */

const SLOT = /\{\w+\}/g;
const [LONGEST, FIRST_MASK] = [600, 0xe000];
/** The longest first. @type {ReturnType<typeof compile> | undefined} */
let book;
/** @type {Map<string, string | undefined>} */
const known = new Map();
const escaped = (/** @type {string} */ text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** A placeholder ends where it first can. Being a lookahead, it is never tried again. @param {string[]} phrase */
function compile([english, translated]) {
  const [own, slots] = [translated || english, [...new Set(english.match(SLOT))]];
  if (`${slots.toSorted()}` !== `${own.match(SLOT)?.sort() ?? ""}`) return [];
  const words = english.toLowerCase().split(SLOT);
  const [first, ...rest] = words.map(escaped).with(-1, `${escaped(words.at(-1) ?? "")}$`);
  const fills = rest.map((next, n) => `(?=((?:(?!\\. ).)+?)${next})\\${n + 1}(?:${next})`);
  const shape = RegExp(`^${first}${fills.join("")}`, "i");
  return [{ own, slots, words, shape, size: words.join("").length }];
}

/** All of it, or nothing: a stray "of" in somebody's own words is not ours. @param {string} text @param {NonNullable<typeof book>} phrases @returns {string | undefined} */
function read(text, phrases) {
  if (!/\b[a-z]/i.test(text) || text.length > LONGEST) return text;
  if (known.has(text)) return known.get(text);
  known.set(text, undefined);
  const lower = text.toLowerCase();
  const likely = phrases.filter(({ words }) => words.every((word) => lower.includes(word)));
  for (const { own, slots, shape, size } of likely) {
    const fills = shape.exec(text)?.slice(1);
    const told = fills?.map((fill) => (size < 12 ? read : readParts)(fill, likely));
    if (!told?.every(Boolean)) continue;
    const cased = /^[A-Z]/.test(text) ? own.replace(/^./, (one) => one.toUpperCase()) : own;
    const whole = cased.replace(SLOT, (slot) => told[slots.indexOf(slot)] ?? slot);
    return known.set(text, whole).get(text);
  }
  for (const { index } of [...text.matchAll(/(?<=\W).|(?<=.)\W/g)].reverse()) {
    const head = read(text.slice(0, index), likely);
    const tail = head && read(text.slice(index), likely);
    if (tail) return known.set(text, head + tail).get(text);
  }
}

/** @param {string} text @param {NonNullable<typeof book>} phrases @returns {string} */
const readParts = (text, phrases) =>
  read(text, phrases) ?? text.replace(/[^.,:;·()]+\.?/g, (part) => read(part, phrases) ?? part);

/** Nothing in English. Names and quotations are swapped for single signs while a text is read. */
function translator() {
  const listed = foundry.utils.getProperty(game.i18n.translations, "KYBERLINK.phrases") ?? [];
  const phrases = (book ??= listed.flatMap(compile).sort((a, b) => b.size - a.size));
  if (!phrases.length) return;
  if (known.size > 100_000) known.clear();
  const named = [...game.actors, ...[...game.scenes].flatMap((scene) => [...scene.tokens])];
  const names = named.map(({ name }) => escaped(name)).sort((a, b) => b.length - a.length);
  const kept = RegExp(`(?<=“)[^“”]+(?=”)|(?<!\\w)(?:${names.join("|")})(?!\\w)|\\p{Co}`, "gu");
  return (/** @type {string} */ text) => {
    const held = [];
    const masked = text.replace(kept, (one) => one && String.fromCharCode(FIRST_MASK + held.push(one)));
    const told = readParts(masked.replace(/\s+/g, " "), phrases);
    return told.replace(/\p{Co}/gu, (mask) => held[mask.charCodeAt(0) - FIRST_MASK - 1] ?? mask);
  };
}

/** @param {string} text */
export const translate = (text) => translator()?.(text) ?? text;

/** @param {ParentNode} root */
export function translateAll(root) {
  const told = translator();
  if (!told) return;
  for (const one of root.querySelectorAll(":not(textarea, code, pre, option:not([value]))"))
    for (const node of [...one.childNodes, ...one.attributes])
      if (/^(#text|title|aria-label|placeholder|alt)$/.test(node.nodeName))
        node.nodeValue = told(node.nodeValue ?? "");
}
