import { documentType } from "./document.js";
import { session, world } from "./session.js";
import { unimplemented } from "./strict.js";

/** @import { Token } from "./canvas.js" */

export class User extends documentType("User", {
  name: "",
  role: 1,
  color: "#ffffff",
  hotbar: /** @type {Record<number, string>} */ ({}),
}) {
  active = false;
  /** @type {string | null} */
  viewedScene = null;
  /** @type {Set<Token>} */
  targets = new Set();
  character = null;

  get isGM() {
    return this.role >= 3;
  }

  get isSelf() {
    return this.id === session.userId;
  }

  /** @returns {boolean} */
  get isActiveGM() {
    return activeGM() === this;
  }

  /** @param {string} permission Every role has this one, until the GM says otherwise. */
  can(permission) {
    if (permission !== "MACRO_SCRIPT") throw unimplemented(`the permission "${permission}"`);
    return session.settings["core.permissions"]?.[permission]?.includes(this.role) ?? true;
  }

  /**
   * @param {{id: string} | null} macro null empties the slot
   * @param {number | string} slot
   */
  async assignHotbarMacro(macro, slot) {
    if (!(Number(slot) >= 1 && Number(slot) <= 50)) throw unimplemented(`the slot ${slot}`);
    return this.update({ hotbar: macro ? { [slot]: macro.id } : { [`-=${slot}`]: null } });
  }
}

export function activeGM() {
  return world.User.find((user) => user.active && user.isGM) ?? null;
}
