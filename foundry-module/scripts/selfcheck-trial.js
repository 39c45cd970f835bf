/** Runs the self-check's checks one by one, each within a time limit, and clears up after them. */

import { ID, say } from "./common.js";
import { AS_SCRATCH, isScratch } from "./scratch.js";

const LIMIT_MS = 8000;
const POLL_MS = 50;
export const SETTING = `${ID}.scratch`;

/** @typedef {{id: string, verdict: "passed" | "failed" | "untried", reason: string}} Outcome */
/** What a check makes for later ones goes in its argument. It may return a remark. @typedef {(made: Record<string, any>) => unknown} Check */

class Untried extends Error {}

/** The hooks that the present check has set off. @type {Set<string>} */
const heard = new Set();
/** @type {(() => void)[]} */
const listening = [];
let running = false;

/** @template T @param {T} value @param {string} reason Why the check cannot be tried without it. */
export function need(value, reason, details = {}) {
  if (!value) throw new Untried(say(`check.untriedBecause.${reason}`, details));
  return /** @type {NonNullable<T>} */ (value);
}

/** @param {string} what @param {unknown} found @param {unknown} wanted */
export function same(what, found, wanted) {
  const [is, should] = [found, wanted].map((value) => String(JSON.stringify(value)));
  if (is !== should) throw new Error(say("check.differs", { what, is: is.slice(0, 300), should }));
}

/** For what Foundry does a moment later. @param {string} what @param {() => any} look */
export async function until(what, look) {
  for (let waited = 0; !look(); waited += POLL_MS) {
    if (waited > LIMIT_MS / 4) throw new Error(say("check.never", { what }));
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
  return look();
}

/** @param {string[]} names */
export async function fired(...names) {
  for (const hook of names) await until(hook, () => heard.has(hook));
}

/** Listens until the run ends. @param {string} hook @param {(...args: any[]) => any} listener */
export function listen(hook, listener) {
  const name = /** @type {"ready"} */ (hook);
  const id = Hooks.on(name, listener);
  listening.push(() => Hooks.off(name, id));
}

/** @param {object} data @returns {any} The data for a temporary document. */
export function scratch(data = {}) {
  return { name: say("check.title"), ...data, ...AS_SCRATCH };
}

/** @param {Record<string, Check>} checks @param {(outcome: Outcome) => void} tell */
export async function runChecks(checks, tell) {
  const made = {};
  running = true;
  // What an earlier run left. If that fails, so will the last check, which says why.
  await attempt("sweep", sweep);
  /** @type {Record<string, Check>} */
  const all = { hooks, ...checks, sweep: sweepLast };
  for (const [id, check] of Object.entries(all)) tell(await attempt(id, () => check(made)));
  for (const stop of listening.splice(0)) stop();
  running = false;
}

/** @param {string} id @param {() => unknown} check @returns {Promise<Outcome>} */
async function attempt(id, check) {
  heard.clear();
  let timer = 0;
  // Foundry may yet answer a check that has run out of time, and make its document.
  const work = (async () => check())().finally(() => running || sweep());
  const late = new Promise((_, reject) => {
    timer = window.setTimeout(() => reject(new Error(say("check.late"))), LIMIT_MS);
  });
  try {
    const remark = await Promise.race([work, late]);
    return { id, verdict: "passed", reason: typeof remark === "string" ? remark : "" };
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return { id, verdict: error instanceof Untried ? "untried" : "failed", reason };
  } finally {
    clearTimeout(timer);
  }
}

function hooks() {
  const kinds = "Actor Item ActiveEffect Token Wall Region Scene Combat Combatant Setting";
  for (const kind of [...kinds.split(" "), "ChatMessage"]) {
    /** @param {any} changed */
    const isOurs = (changed) => (kind === "Setting" ? changed.key === SETTING : isScratch(changed));
    for (const hook of [`create${kind}`, `update${kind}`, `delete${kind}`])
      listen(hook, (changed) => void (isOurs(changed) && heard.add(hook)));
  }
  // A game system may announce what happens to an actor.
  listen("preCreateChatMessage", (message) => {
    const spoken = isScratch(game.actors.get(message.speaker.actor));
    return isScratch(message) || !(spoken || message.content.includes(say("check.title")));
  });
  let calls = 0;
  const name = /** @type {"ready"} */ (`${ID}.selfcheck`);
  Hooks.once(name, () => void (calls += 1));
  const removed = Hooks.on(name, () => void (calls += 10));
  Hooks.off(name, removed);
  for (let n = 0; n < 2; n++) Hooks.callAll(name);
  same("Hooks.once, Hooks.off", calls, 1);
}

/** Whole documents only: a game system may take a combatant's removal for one in the real fight. @returns {any[]} */
function leftovers() {
  const all = [...game.messages, ...game.combats, ...game.scenes, ...game.actors, ...game.macros];
  return [...all.filter(isScratch), storedSetting(SETTING)].filter(Boolean);
}

/** @param {string} key */
export function storedSetting(key) {
  return /** @type {any} */ (game.settings.storage.get("world")).getSetting(key);
}

/** One that will not go must not keep the rest. */
async function sweep() {
  /** @type {unknown[]} */
  const errors = [];
  for (const left of leftovers())
    await left.delete().catch((/** @type {unknown} */ error) => errors.push(error));
  if (errors.length) throw errors[0];
}

async function sweepLast() {
  const kinds = () => leftovers().map((left) => left.documentName);
  const all = ["deleteActor", "deleteScene", "deleteCombat", "deleteSetting"];
  const due = all.filter((hook) => kinds().some((kind) => hook === `delete${kind}`));
  await sweep();
  same("delete()", kinds(), []);
  await fired(...due);
}
