// The viewed scene, and its tokens as things to select and target.

import { send } from "./connection.js";
import { Hooks } from "./hooks.js";
import { me, refresh, session } from "./session.js";
import { onlyKeys, strict } from "./strict.js";

/** @import { Scene } from "./scene.js" */
/** @import { TokenDocument } from "./token.js" */

/** @type {Map<TokenDocument, Token>} */
const placeables = new Map();
/** @type {Set<Token>} */
const controlled = new Set();

export class Token {
  /** @param {TokenDocument} document */
  constructor(document) {
    this.document = document;
  }

  get id() {
    return this.document.id;
  }

  get name() {
    return this.document.name;
  }

  get actor() {
    return this.document.actor;
  }

  get isOwner() {
    return this.document.isOwner;
  }

  get isVisible() {
    return !this.document.hidden || me().isGM;
  }

  get controlled() {
    return controlled.has(this);
  }

  get isTargeted() {
    return me().targets.has(this);
  }

  /** As in Foundry, it is drawn again with the next frame. */
  refresh() {
    requestAnimationFrame(() => Hooks.callAll("refreshToken", this, {}));
    return this;
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers) for (const other of controlled) if (other !== this) other.release();
    if (!this.isOwner || !this.isVisible) return false;
    if (!this.controlled) {
      controlled.add(this);
      refresh();
      Hooks.callAll("controlToken", this, true);
    }
    return true;
  }

  release() {
    if (controlled.delete(this)) {
      refresh();
      Hooks.callAll("controlToken", this, false);
    }
    return true;
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    const { targets } = me();
    for (const other of releaseOthers ? targets : []) {
      if (other !== this) other.setTarget(false, { releaseOthers: false });
    }
    if (targeted === this.isTargeted) return;
    if (targeted) targets.add(this);
    else targets.delete(this);
    refresh();
    Hooks.callAll("targetToken", me(), this, targeted);
  }
}
strict("Token", Token.prototype);

/**
 * @param {TokenDocument} document
 * @returns {Token | null}
 */
export function placeableOf(document) {
  if (session.viewed?.tokens.get(document.id) !== document) return null;
  if (!placeables.has(document)) placeables.set(document, new Token(document));
  return placeables.get(document) ?? null;
}

/** Lets go of tokens that were deleted or hidden, or are on another scene. */
export function prune() {
  for (const [document, token] of placeables) {
    const gone = !document.object;
    if (gone) placeables.delete(document);
    if (gone || !token.isVisible) {
      token.release();
      token.setTarget(false, { releaseOthers: false });
    }
  }
}

/** @param {Scene | null} scene */
export async function draw(scene) {
  if (scene === session.viewed) return;
  session.viewed = scene;
  me().viewedScene = scene?.id ?? null;
  send({ type: "view", scene: me().viewedScene });
  prune();
  refresh();
  canvas.hud.element.replaceChildren();
  Hooks.callAll("renderHeadsUpDisplayContainer", canvas.hud, canvas.hud.element, {}, {});
  if (scene) Hooks.callAll("canvasReady", canvas);
}

export const canvas = strict("canvas", {
  get ready() {
    return session.viewed !== null;
  },
  get scene() {
    return session.viewed;
  },
  get grid() {
    return session.viewed?.grid ?? null;
  },
  /** It holds HTML in scene pixels, scaled as the map is. */
  hud: strict("canvas.hud", {
    element: /** @type {HTMLElement} */ (document.getElementById("hud")),
  }),
  /** There is no vision here, so nothing changes. */
  perception: strict("canvas.perception", {
    /** @param {{refreshVision?: boolean}} flags */
    update(flags) {
      onlyKeys("the perception flag", flags, ["refreshVision"]);
      if (flags.refreshVision) requestAnimationFrame(() => Hooks.callAll("sightRefresh", {}));
    },
  }),
  /** @param {{x: number, y: number}} point */
  clientCoordinatesFromCanvas({ x, y }) {
    const box = /** @type {Element} */ (document.getElementById("board")).getBoundingClientRect();
    const zoom = box.width / (session.viewed?.width ?? 1);
    return { x: box.left + x * zoom, y: box.top + y * zoom };
  },
  tokens: strict("canvas.tokens", {
    /** @type {object | undefined} once the interface is drawn */
    hud: undefined,
    get controlled() {
      return [...controlled];
    },
    /** @returns {Token[]} */
    get placeables() {
      return session.viewed?.tokens.contents.flatMap((token) => token.object ?? []) ?? [];
    },
    /** @param {string} id */
    get(id) {
      return session.viewed?.tokens.get(id)?.object ?? undefined;
    },
    releaseAll() {
      for (const token of controlled) token.release();
    },
  }),
});
