/** What macros and other modules can call and hear. The server checks every argument. */

import { ID, notify, onNews, targeted } from "./common.js";
import { actorAt } from "./documents.js";
import { openPanel } from "./panel.js";
import { isAvailable, request } from "./requests.js";
import { isScratch } from "./scratch.js";

/** @param {string} name @param {unknown} payload */
const tell = (name, payload) => void Hooks.callAll(/** @type {any} */ (`${ID}.${name}`), payload);

export function offerApi() {
  const calls = ["open", "powers", "odds", "use", "release", "effects"];
  const api = Object.freeze(Object.fromEntries(calls.map((name) => [name, call.bind(null, name)])));
  Object.assign(game.modules.get(ID), { api });
  // Every browser gets each document once, and a document holds only what players may know.
  Hooks.on("createChatMessage", (card) => {
    const actions = card.author?.isGM ? card.getFlag(ID, "actions") : [];
    for (const { title, actor, targets } of /** @type {any[]} */ (actions ?? [])) {
      const [user = null, ...rest] = [actor, ...targets].map((uuid) => actorAt(uuid)?.uuid);
      tell("actionResolved", { title, actor: user, targets: rest.filter(Boolean), card: card.id });
    }
  });
  /** @param {string} name @returns {(effect: ActiveEffect) => void} */
  const tellOf = (name) => (effect) => {
    const status = effect.getFlag(ID, "status");
    if (status && !isScratch(effect)) tell(name, { status, actor: effect.parent?.uuid });
  };
  Hooks.on("createActiveEffect", tellOf("statusBegan"));
  Hooks.on("deleteActiveEffect", tellOf("statusEnded"));
  let told = false;
  onNews("state", () => !told && (told = isAvailable()) && tell("ready", api));
}

/** @param {string} name @param {any} named */
async function call(name, named = {}) {
  const [given, [selected, another]] = [plain(named), canvas.tokens?.controlled ?? []];
  const token = String(given?.token ?? (selected && !another ? selected.document.uuid : ""));
  /** @type {Reply<{data?: any}>} */
  const reply = await request({ do: `macro_${name}`, token, targets: targeted(), args: { given } });
  if (reply.ok) return name === "open" ? void (await openPanel(reply.data)) : reply.data;
  if (!given?.quiet) notify("warn", reply.error.message);
  throw Object.assign(new Error(reply.error.message), { code: reply.error.code });
}

/** Tokens become uuids. `undefined` becomes null, or a failed look-up would mean the selection. @param {any} value @returns {any} */
function plain(value) {
  if (value instanceof Set || Array.isArray(value)) return [...value].map(plain);
  if (!value || typeof value !== "object") return value ?? null;
  if (value.constructor !== Object)
    return ("document" in value ? value.document : value).uuid ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, plain(one)]));
}
