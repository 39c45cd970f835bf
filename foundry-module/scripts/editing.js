/** A game system may switch an actor's effects off while it changes the values under them. */

import { announce } from "./common.js";
import { connection } from "./connection.js";

const QUIET_MS = 3000;

/** By actor, the timer that ends its wait. @type {Map<string, number>} */
const waiting = new Map();

/** It does so one effect at a time, the actor's own first, so at first it looks like a hand edit. */
export function watchForEditing() {
  Hooks.on("updateActiveEffect", ({ parent }, { disabled }) => {
    const own = parent?.documentName === "Actor";
    const uuid = (own ? parent : parent?.parent)?.uuid;
    if (!connection.wanted.editing || !uuid || disabled === undefined) return;
    if (!(own && disabled) && !waiting.has(uuid)) return;
    clearTimeout(waiting.get(uuid));
    const end = () => {
      waiting.delete(uuid);
      announce("changed");
    };
    waiting.set(uuid, window.setTimeout(end, QUIET_MS));
  });
}

/** @param {Actor} actor */
export function isBeingEdited(actor) {
  const { editing } = connection.wanted;
  // The mark of a sheet's edit mode outlasts a reload, which switches the effects on again.
  const marked = !!editing && foundry.utils.getProperty(actor, editing) === game.user.id;
  const suspended = marked && [...actor.allApplicableEffects()].some((one) => one.disabled);
  return suspended || waiting.has(actor.uuid);
}
