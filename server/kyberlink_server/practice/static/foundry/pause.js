// The pause, which a GM sets for everyone.

import { request } from "./connection.js";
import { session } from "./session.js";
import { onlyKeys, unimplemented } from "./strict.js";

/** Foundry has no such setting: this is only where the practice table keeps it. */
export const PAUSED = "practice.paused";

export function isPaused() {
  return session.settings[PAUSED] === true;
}

/**
 * @param {boolean} pause
 * @param {{broadcast?: boolean}} options
 */
export function togglePause(pause = !isPaused(), options = {}) {
  onlyKeys("the pause option", options, ["broadcast"]);
  if (!options.broadcast) throw unimplemented("a pause for one tab alone");
  if (pause !== isPaused()) void request({ type: "setting", key: PAUSED, value: pause });
  return pause;
}
