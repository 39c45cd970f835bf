/** The self-check's button, and the little of it that every browser needs. */

import { ID } from "./common.js";

/** Hooks that the check cannot set off without disturbing a game. */
export const IN_PLAY = `canvasReady targetToken hoverToken userConnected pauseGame updateWorldTime
  createCombatant deleteCombatant`.split(/\s+/);
/** The last argument with which each was last heard. @type {Map<string, unknown>} */
export const witnessed = new Map();

export function offerSelfCheck() {
  for (const hook of /** @type {"hoverToken"[]} */ (IN_PLAY))
    Hooks.on(hook, (...args) => void witnessed.set(hook, args.at(-1)));
  const hidden = /** @type {const} */ ({ scope: "world", config: false, type: Number, default: 0 });
  game.settings.register(ID, "scratch", { ...hidden, onChange: (n) => witnessed.set("set", n) });
  game.settings.registerMenu(ID, "selfcheck", {
    name: "KYBERLINK.check.name",
    label: "KYBERLINK.check.label",
    hint: "KYBERLINK.check.hint",
    icon: "fa-solid fa-stethoscope",
    restricted: true,
    // Foundry wants a window class, which it makes and renders at each press.
    type: class extends foundry.applications.api.ApplicationV2 {
      /** @override */
      async render() {
        await (await import("./selfcheck.js")).openSelfCheck();
        return this;
      }
    },
  });
  Hooks.once("ready", () =>
    game.socket.on(`module.${ID}`, (/** @type {any} */ message, /** @type {string} */ sender) => {
      if (message?.type !== "ping" || !game.users.get(sender)?.isGM) return;
      game.socket.emit(`module.${ID}`, { type: "pong", n: message.n }, { recipients: [sender] });
    }),
  );
}
