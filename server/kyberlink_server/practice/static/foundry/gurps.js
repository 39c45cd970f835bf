// The little of GURPS Game Aid 0.18 that shows from outside it.

import { CONFIG } from "./config.js";
import { Hooks } from "./hooks.js";
import { isPlain } from "./utils.js";

/** @import { Data } from "./utils.js" */

export const SYSTEM = { id: "gurps", title: "GURPS Game Aid", version: "0.18.22" };

const STATUSES = {
  stun: "Stunned",
  mentalstun: "Mentally stunned",
  prone: "Prone",
  sleeping: "Sleeping",
  poison: "Poisoned",
  fly: "Flying",
  exhausted: "Tired",
  dead: "Dead",
};

export function registerSystem() {
  Hooks.once("init", () => {
    CONFIG.time.roundTime = 1;
    CONFIG.statusEffects = Object.entries(STATUSES).map(([id, name]) => {
      return { id, name, img: `practice/art/status/${id === "exhausted" ? "other" : id}.svg` };
    });
  });
}

/**
 * A list's rows and all that they hold, folded or not.
 * @param {unknown} listing
 * @returns {Data[]}
 */
export function rows(listing) {
  const own = isPlain(listing) ? Object.values(listing).filter(isPlain) : [];
  return own.flatMap((row) => [row, ...rows(row.contains), ...rows(row.collapsed)]);
}

/**
 * @param {Data} system changed in place
 * @param {Set<string>} statuses
 */
export function prepareSystem(system, statuses) {
  if (statuses.has("exhausted") && system.attributes?.ST) {
    system.conditions = { ...system.conditions, exhausted: true };
    system.attributes.ST.import *= 0.5;
  }
  for (const attribute of rows(system.attributes)) attribute.value = parseInt(attribute.import);
  for (const skill of [...rows(system.skills), ...rows(system.spells)]) {
    skill.level = parseInt(skill.import) || "";
  }
  for (const location of rows(system.hitlocations)) location.dr = location.import;
}
