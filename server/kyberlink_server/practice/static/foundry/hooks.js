import { strict, unimplemented } from "./strict.js";

/** @typedef {(...args: any[]) => unknown} Listener */

const DOCUMENTS =
  "Actor Item Token ActiveEffect Wall Region Scene Combat Combatant ChatMessage Setting Macro".split(
    " ",
  );
const KNOWN = new Set([
  ...DOCUMENTS.flatMap((name) => [
    `preCreate${name}`,
    `create${name}`,
    `preUpdate${name}`,
    `update${name}`,
    `delete${name}`,
  ]),
  ...["init", "i18nInit", "setup", "canvasReady", "ready"],
  ...["combatTurnChange", "updateWorldTime", "userConnected", "controlToken", "targetToken"],
  ...["pauseGame", "hoverToken", "hotbarDrop", "getSceneControlButtons"],
  ...["refreshToken", "sightRefresh", "renderHeadsUpDisplayContainer"],
  ...["renderPlayers", "renderTokenHUD", "renderChatMessageHTML"],
  // Foundry promises `updateActor` for a synthetic actor, and nothing here edits a delta directly.
  "updateActorDelta",
]);

/** @type {{id: number, hook: string, listener: Listener, once: boolean}[]} */
let entries = [];
let lastId = 0;

/**
 * One listener's failure does not stop the others, but it does show as an uncaught error.
 * @param {Listener} listener
 * @param {unknown[]} args
 */
export function guarded(listener, ...args) {
  try {
    return listener(...args);
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

export const Hooks = strict("Hooks", {
  /**
   * @param {string} hook
   * @param {Listener} listener
   */
  on(hook, listener, { once = false } = {}) {
    // A dotted name is a package's own hook.
    if (!KNOWN.has(hook) && !hook.includes(".")) throw unimplemented(`the hook "${hook}"`);
    entries.push({ id: ++lastId, hook, listener, once });
    return lastId;
  },

  /**
   * @param {string} hook
   * @param {Listener} listener
   * @returns {number}
   */
  once(hook, listener) {
    return Hooks.on(hook, listener, { once: true });
  },

  /**
   * @param {string} hook
   * @param {Listener | number} which
   */
  off(hook, which) {
    const found = entries.find((e) => e.hook === hook && (e.id === which || e.listener === which));
    entries = entries.filter((entry) => entry !== found);
  },

  /**
   * @param {string} hook
   * @param {unknown[]} args
   */
  callAll(hook, ...args) {
    for (const entry of entries.filter((e) => e.hook === hook)) {
      if (entry.once) Hooks.off(hook, entry.id);
      guarded(entry.listener, ...args);
    }
  },

  /**
   * @param {string} hook
   * @param {unknown[]} args
   * @returns {boolean} false as soon as a listener returns false
   */
  call(hook, ...args) {
    for (const entry of entries.filter((e) => e.hook === hook)) {
      if (entry.once) Hooks.off(hook, entry.id);
      if (guarded(entry.listener, ...args) === false) return false;
    }
    return true;
  },
});
