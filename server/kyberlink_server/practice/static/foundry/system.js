// The world's game system, acted out from the server's description: see `imitations/imitation.py`.

import { Actor } from "./actor.js";
import { CONFIG } from "./config.js";
import { evaluate } from "./formula.js";
import { Hooks } from "./hooks.js";
import { session, world } from "./session.js";
import { settings } from "./settings.js";
import { isPlain, setProperty } from "./utils.js";

/** @import { ActiveEffect } from "./active-effect.js" */
/** @import { Combat } from "./combat.js" */
/** @import { Data } from "./utils.js" */

/** @type {Record<string, unknown>} */
const TYPES = { number: Number, boolean: Boolean, string: String };

/** @param {string} key one of the system's own */
export function setting(key) {
  const { id, settings: defaults } = session.system;
  return session.settings[`${id}.${key}`] ?? defaults[key];
}

/**
 * What a formula of the system's comes to, for one actor.
 * @param {unknown} formula
 * @param {Actor} actor
 * @param {Data} more further names
 */
export function workOut(formula, actor, more = {}) {
  const { type, system, flags } = actor;
  const items = actor.items.map((item) => ({
    name: item.name,
    type: item.type,
    system: item.system,
  }));
  const statuses = [...actor.statuses];
  return evaluate(formula, { type, system, flags, items, statuses, setting, ...more });
}

/**
 * @param {Data[]} rules
 * @param {Actor} actor
 * @param {Data} more
 */
export function follow(rules, actor, more = {}) {
  for (const { each, when, path, value } of rules) {
    for (const row of workOut(each, actor, more).filter(isPlain)) {
      const names = { ...more, row };
      if (workOut(when, actor, names)) setProperty(row, path, workOut(value, actor, names));
    }
  }
}

/** @param {() => boolean} isReferee whether this tab makes the system's own changes */
export function registerSystem(isReferee) {
  const { id, roundTime, statuses, lateStatuses, settings: defaults, amendments } = session.system;
  const listStatuses = () => (CONFIG.statusEffects = structuredClone(statuses));
  session.scopes.push(id);
  Hooks.once("init", () => {
    CONFIG.time.roundTime = roundTime;
    for (const [key, value] of Object.entries(defaults)) {
      settings.register(id, key, { scope: "world", type: TYPES[typeof value], default: value });
    }
    if (!lateStatuses) listStatuses();
  });
  if (lateStatuses) Hooks.once("setup", () => queueMicrotask(listStatuses));
  Hooks.on("preUpdateActor", (actor, change) => follow(amendments, actor, { change }));
  Hooks.on("updateActor", (actor, change) => isReferee() && react("update", actor, { change }));
  Hooks.on("deleteActiveEffect", (/** @type {ActiveEffect} */ effect) => {
    const { parent } = effect;
    if (isReferee() && parent instanceof Actor)
      void react("lift", parent, { lifted: [...effect.statuses] });
  });
  addMethods(isReferee);
  Hooks.on("combatTurnChange", (/** @type {Combat} */ combat, prior, current) => {
    if (!isReferee() || current.round <= prior.round) return;
    for (const { actor } of combat.combatants) if (actor) void react("round", actor);
  });
}

/** @param {() => boolean} isReferee */
function addMethods(isReferee) {
  const { methods, customChanges } = session.system;
  for (const name of Object.keys(methods)) {
    Object.assign(Actor.prototype, {
      /** @this {Actor} @param {string} argument */
      [name](argument) {
        return callMethod(this, methods[name], argument);
      },
    });
  }
  Hooks.on("createActiveEffect", (/** @type {ActiveEffect} */ { parent, _changes }) => {
    for (const { key, type, value } of isReferee() && parent instanceof Actor ? _changes : []) {
      const method = methods[customChanges[key]];
      if (type === "custom" && method) void callMethod(parent, method, value);
    }
  });
}

/**
 * @param {Actor} actor
 * @param {Data} method
 * @param {string} argument
 */
async function callMethod(actor, { status, effect, when }, argument) {
  const fighting = world.Combat.some(
    (combat) => combat.started && combat.combatants.some((one) => one.actor === actor),
  );
  const names = { argument, fighting };
  if (!workOut(when, actor, names)) return;
  const data = { ...workOut(effect, actor, names), statuses: [status] };
  const old = actor.effects.find((one) => one.statuses.has(status));
  await (old ? old.update(data) : actor.createEmbeddedDocuments("ActiveEffect", [data]));
}

/**
 * @param {"update" | "round" | "lift"} event
 * @param {Actor} actor
 * @param {Data} more
 */
async function react(event, actor, more = {}) {
  /** @type {Data[]} */
  const reactions = session.system.reactions;
  const due = reactions.filter(({ on, when }) => on === event && workOut(when, actor, more));
  for (const { lift, give, write } of due) {
    const given = workOut(give, actor, more);
    for (const id of lift) await actor.toggleStatusEffect(id, { active: false });
    if (CONFIG.statusEffects.some(({ id }) => id === given)) {
      await actor.toggleStatusEffect(given, { active: true });
    }
    for (const [path, value] of Object.entries(write)) {
      await actor.update({ [`system.${path}`]: workOut(value, actor, more) });
    }
  }
}
