/** Turns the server's English into this user's language, by the phrases in their language file. */

/** @typedef {{english: string, own: string, slots: string[], words: string[], shape: RegExp, size: number}} Phrase */

const SLOT = /\{\w+\}/g;
const LONGEST_SENTENCE = 400;
/** A pattern with fewer characters of its own could fit somebody's own words by chance. */
const UNMISTAKABLE = 12;
const MASK = 0xf0000; // the first of a plane for private use
/** @type {Phrase[] | undefined} */
let book;
/** @type {Map<string, string | undefined>} */
const known = new Map();
const escaped = (/** @type {string} */ text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const longestFirst = (/** @type {Phrase} */ a, /** @type {Phrase} */ b) => b.size - a.size;

/** One with wrong placeholders is left out. @param {unknown[]} pair @returns {Phrase[]} */
function compile([english, translated]) {
  if (typeof english !== "string" || typeof translated !== "string") return [];
  const [own, slots] = [translated || english, [...new Set(english.match(SLOT))]];
  if (`${slots.toSorted()}` !== `${own.match(SLOT)?.sort() ?? ""}`) return [];
  const words = english.toLowerCase().split(SLOT);
  const [first, ...rest] = words.map((word, n) => escaped(word) + (n < slots.length ? "" : "$"));
  // A placeholder ends where it first can, since a lookahead is never tried again.
  const fills = rest.map((next, n) => `(?=(.+?)${next})\\${n + 1}(?:${next})`);
  const shape = RegExp(`^${first}${fills.join("")}`, "i");
  return [{ english, own, slots, words, shape, size: words.join("").length }];
}

/** All of it, or nothing. No text is read twice. @param {string} text @param {Phrase[]} phrases @returns {string | undefined} */
function read(text, phrases) {
  if (!/\b[a-z]/i.test(text)) return text;
  if (known.has(text) || text.length > LONGEST_SENTENCE) return known.get(text);
  known.set(text, undefined);
  const lower = text.toLowerCase();
  const likely = phrases.filter(({ words }) => words.every((word) => lower.includes(word)));
  const exact = likely.filter(({ english }) => english === text);
  for (const { own, slots, shape, size } of [...exact, ...likely]) {
    const fills = shape.exec(text)?.slice(1);
    const told = fills?.map((fill) => (size < UNMISTAKABLE ? read : readParts)(fill, likely));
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

/** The parts of a list, where not all of it is known. @param {string} text @param {Phrase[]} phrases @returns {string} */
const readParts = (text, phrases) =>
  read(text, phrases) ?? text.replace(/[^,:;·()]+/g, (part) => read(part, phrases) ?? part);

/** There is none for English. Names and quotations are masked while a text is read. */
function translator() {
  const list = (key = "") => foundry.utils.getProperty(game.i18n.translations, `KYBERLINK.${key}`);
  const pairs = () => ["added", "phrases"].flatMap(list).filter(Array.isArray);
  book ??= pairs().flatMap(compile).sort(longestFirst);
  if (!book.length) return;
  if (known.size > 100_000) known.clear();
  const named = [...game.scenes].flatMap((scene) => [scene, ...scene.tokens, ...scene.regions]);
  const names = [...named, ...game.actors].map(({ name }) => escaped(name)).filter(Boolean);
  const any = names.sort((a, b) => b.length - a.length).join("|");
  const kept = RegExp(`(?<=“)[^“”]+(?=”)|(?<!\\w)(?=.)(?:${any || "$"})(?!\\w)|\\p{Co}`, "gu");
  return (/** @type {string} */ text) => {
    const held = [...new Set(text.match(kept))];
    const masked = text.replace(kept, (one) => String.fromCodePoint(MASK + held.indexOf(one)));
    const sentences = masked.replace(/[\n ]+/g, " ").split(/((?<=^|[.?!·]) | $)/);
    const told = sentences.map((sentence) => readParts(sentence, book ?? [])).join("");
    return told.replace(/\p{Co}/gu, (mask) => held[Number(mask.codePointAt(0)) - MASK] ?? mask);
  };
}

export const translate = (/** @type {string} */ text) => translator()?.(text) ?? text;

/** An option with no value would send its text. @param {ParentNode} root */
export function translateAll(root) {
  const told = translator();
  if (!told) return;
  for (const one of root.querySelectorAll(":not(textarea, code, kbd, option:not([value]))"))
    for (const node of [...one.childNodes, ...one.attributes])
      if (/^(#text|title|aria-label|placeholder|alt)$/.test(node.nodeName))
        node.nodeValue = told(node.nodeValue ?? "");
}
