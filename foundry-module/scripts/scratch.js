/** The self-check's temporary documents. No tab may report them, whichever GM made them. */

import { ID } from "./common.js";

export const AS_SCRATCH = { flags: { [ID]: { scratch: true } } };

/** @param {any} document @returns {boolean} Whether it is one, or is inside one. */
export function isScratch(document) {
  return Boolean(document && (document.flags[ID]?.scratch || isScratch(document.parent)));
}
