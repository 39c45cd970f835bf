/** The leading tab's work: report what has changed, then carry out the orders in the reply. */

import { ID, announce, notify, onNews, say, serially } from "./common.js";
import { connection, emit } from "./connection.js";
import { changeCount, settleCounts } from "./counts.js";
import { matchEffects, moveTracker, placeToken, postCard } from "./orders.js";
import { differences, gather, turnOf } from "./report.js";
import { isScratch } from "./scratch.js";
import { changeSheet, putBackLostChanges } from "./sheets.js";

const RETRY_MS = 3000;
const TURNS_KEPT = 500;

/** @type {import("./report.js").Facts} */
let sent = new Map();
/** @type {string[]} */
let watch = [];
/** Turns that the server has not heard of, as when it was stopped for a while. @type {Turn[]} */
let turns = [];
let carded = 0;
let led = false;
let lastProblem = "";
let retry = 0;

export const sync = serially(async () => {
  if (!connection.leading) return;
  clearTimeout(retry);
  try {
    await reportAndApply();
    lastProblem = "";
  } catch (error) {
    retry = window.setTimeout(sync, RETRY_MS);
    const problem = error instanceof Error ? error.message : String(error);
    if (problem !== lastProblem && connection.leading) {
      console.error("Kyberlink |", error);
      notify("error", say("syncFailed", { problem }));
    }
    lastProblem = problem;
  }
});

export function followTheWorld() {
  onNews("lead", () => {
    [sent, carded, led] = [new Map(), 0, true];
    sync();
  });
  onNews("changed", sync);
  Hooks.on("updateCombat", (combat) => {
    if (isScratch(combat)) return;
    if (connection.state === "ready" && !connection.leading) [turns, led] = [[], false];
    if (led && combat.started && turns.length < TURNS_KEPT) turns.push(turnOf(combat));
  });
  Hooks.on("pauseGame", () => void sync());
  onWorldChange(sync);
}

/** @param {() => unknown} listener */
export function onWorldChange(listener) {
  const kinds = "Actor Item ActiveEffect Token Wall Region Scene Combat Combatant Setting";
  for (const name of /** @type {"Actor"[]} */ (kinds.split(" ")))
    for (const change of /** @type {const} */ (["create", "update", "delete"]))
      Hooks.on(`${change}${name}`, () => void listener());
  Hooks.on("updateWorldTime", () => void listener());
  Hooks.on("canvasReady", () => void listener());
}

async function reportAndApply() {
  await putBackLostChanges();
  await settleCounts();
  const orders = await report();
  watch = orders.watch ?? watch;
  for (const warning of orders.warnings ?? []) notify("warn", warning);
  announce("drawn", orders.overlays ?? {});
  if (orders.open) announce("open", orders.open);
  // It goes first, so that a world never holds more than its mark says.
  if (orders.mark) await game.settings.set(ID, "mark", orders.mark);

  // One document that refuses its update must not hold up the rest.
  /** @type {unknown[]} */
  const errors = [];
  /** @template T @param {T[] | undefined} list @param {(order: T) => Promise<void>} apply */
  async function each(list, apply) {
    for (const order of list ?? [])
      if (connection.leading) await apply(order).catch((error) => errors.push(error));
  }
  /** A later number would mark a failed change as applied. @template T @param {T[] | undefined} list @param {(order: T) => string} holder @param {(order: T) => Promise<void>} apply */
  function eachInOrder(list, holder, apply) {
    return each([...Map.groupBy(list ?? [], holder).values()], async (changes) => {
      for (const change of changes) await apply(change);
    });
  }
  await each(orders.cards, postCard);
  if (!errors.length && connection.leading) carded = orders.carded ?? carded;
  await each(orders.effects, matchEffects);
  await eachInOrder(orders.sheets, (order) => order.uuid, changeSheet);
  await eachInOrder(orders.counts, (order) => order.setting, changeCount);
  await each(orders.tokens, placeToken);
  if (orders.ruleset && connection.leading) await game.settings.set(ID, "ruleset", orders.ruleset);
  if (orders.time?.from === game.time.worldTime && connection.leading)
    await game.time.set(orders.time.to);
  if (errors.length) throw errors[0];
  if (orders.tracker && connection.leading) await moveTracker(orders.tracker);
  if (orders.again || orders.cards?.length) sync();
}

/** @returns {Promise<Orders>} */
async function report() {
  const [before, facts, passed] = [sent, gather(watch), turns.slice()];
  const parts = differences(facts, before);
  const last = { turns: passed, watched: watch, carded };
  // Unless every part is acknowledged, the next report starts afresh.
  const pending = (sent = new Map());
  let reply = {};
  for (const [n, part] of parts.entries()) {
    const more = n < parts.length - 1;
    const answer = await emit("sync", {
      ...part,
      fresh: !n && !before.size,
      ...(more ? { more } : last),
    });
    if (!answer.ok) throw new Error(answer.error.message);
    reply = answer;
  }
  if (sent === pending) sent = facts;
  turns = turns.slice(passed.length);
  return reply;
}
