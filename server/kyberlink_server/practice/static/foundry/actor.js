import { ActiveEffect, applyChanges, SHOW_ICON } from "./active-effect.js";
import { Collection } from "./collection.js";
import { CONFIG } from "./config.js";
import { documentType } from "./document.js";
import { session, world } from "./session.js";
import { unimplemented } from "./strict.js";
import { follow } from "./system.js";

/** @import { User } from "./user.js" */
/** @import { Data } from "./utils.js" */

export class Item extends documentType("Item", {
  name: "",
  type: "",
  img: "",
  system: /** @type {Data} */ ({}),
}) {
  static embedded = { effects: ActiveEffect };

  /** @type {Collection<ActiveEffect>} */
  effects = new Collection();

  get actor() {
    return this.parent;
  }
}

export class Actor extends documentType("Actor", {
  name: "",
  type: "character",
  img: "practice/art/stranger.svg",
  system: /** @type {Data} */ ({}),
  ownership: /** @type {Record<string, number>} */ ({ default: 0 }),
}) {
  static embedded = { effects: ActiveEffect, items: Item };

  /** @type {Collection<ActiveEffect>} */
  effects = new Collection();
  /** @type {Collection<Item>} */
  items = new Collection();
  /** @type {Set<string>} */
  statuses = new Set();

  _prepare() {
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
    applyChanges(this.appliedEffects, { system: this.system, flags: this.flags });
    follow(session.system.derived, this);
  }

  /** @param {User} user */
  _levelOf(user) {
    return this.ownership[user.id] ?? this.ownership.default;
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }

  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }

  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get hasPlayerOwner() {
    return world.User.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  /**
   * Returns nothing, as some game systems' overrides do, and throws on an unknown id.
   * @param {string} id
   * @param {{active?: boolean, overlay?: boolean}} options
   */
  async toggleStatusEffect(id, { active, overlay } = {}) {
    if (overlay) throw unimplemented("overlay effects");
    const status = CONFIG.statusEffects.find((offered) => offered.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const existing = this.effects.filter((e) => e.statuses.size === 1 && e.statuses.has(id));
    if (!(active ?? !existing.length)) {
      const ids = existing.map((effect) => effect.id);
      await this.deleteEmbeddedDocuments("ActiveEffect", ids);
    } else if (!existing.length) {
      const fields = Object.entries(status).filter(([field]) => field !== "id");
      const effect = { ...Object.fromEntries(fields), statuses: [id], showIcon: SHOW_ICON.ALWAYS };
      await this.createEmbeddedDocuments("ActiveEffect", [effect]);
    }
  }
}
