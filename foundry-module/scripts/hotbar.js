/** Puts a power on the hotbar. The server writes its macro. */

import { notify, say } from "./common.js";
import { request } from "./requests.js";

/** @param {Partial<Ask>} shown What the powers window holds. @param {number} [slot] Otherwise the first free one. */
export async function toHotbar({ token, form }, slot) {
  if (!game.user.can("MACRO_SCRIPT")) return notify("warn", say("hotbar.noScripts"));
  if (ui.hotbar.locked) return notify("warn", say("hotbar.locked"));
  /** @type {Reply<{data?: any}>} */
  const reply = await request({ do: "hotbar", token, form });
  if (!reply.ok) return notify("warn", reply.error.message);
  const { macro: data, trimmed } = reply.data;
  // Never another user's, which they could edit later.
  const old = game.macros.find((one) => one.isAuthor && one.command === data.command);
  const slots = Array.from({ length: 50 }, (_, n) => game.macros.get(game.user.hotbar[n + 1]));
  slot ??= slots.indexOf(old) + 1 || slots.indexOf(undefined) + 1;
  if (!slot) return notify("warn", say("hotbar.full"));
  await game.user.assignHotbarMacro(old ?? (await Macro.create(data)) ?? null, slot);
  notify("info", say(trimmed ? "hotbar.trimmed" : "hotbar.added", { ...data, slot: `${slot}` }));
}
