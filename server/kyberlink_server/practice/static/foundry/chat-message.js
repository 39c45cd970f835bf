import { documentType } from "./document.js";
import { Roll } from "./roll.js";
import { me, world } from "./session.js";

/** @import { User } from "./user.js" */

export class ChatMessage extends documentType("ChatMessage", {
  author: /** @type {any} an id in the source, and the User once prepared */ (null),
  content: "",
  timestamp: 0,
  flavor: "",
  speaker: /** @type {Record<string, string | null>} */ ({ scene: null, actor: null, token: null }),
  rolls: /** @type {any[]} each as JSON in the source, and a Roll once prepared */ ([]),
  blind: false,
  whisper: /** @type {string[]} */ ([]),
}) {
  _prepare() {
    this.author = world.User.get(this._source.author) ?? null;
    this.rolls = this._source.rolls.map(Roll.fromJSON);
  }

  /** @param {User} user */
  _levelOf(user) {
    return this.author === user ? 3 : 0;
  }

  /** @returns {string} */
  get alias() {
    return this.speaker.alias || (this.author?.name ?? "");
  }

  get isAuthor() {
    return this.author === me();
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** Every browser receives a whisper. This is all that hides it, and a roll shows as having been made. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(me().id);
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(me().id) || (this.isAuthor && !this.blind);
  }
}
