import { canvas } from "./canvas.js";
import { documentType } from "./document.js";
import { notifications } from "./notifications.js";
import { me, world } from "./session.js";
import { unimplemented } from "./strict.js";

/** @import { User } from "./user.js" */

const AsyncFunction = Object.getPrototypeOf(async () => {}).constructor;

export class Macro extends documentType("Macro", {
  name: "",
  type: "chat",
  author: /** @type {any} an id in the source, and the User once prepared */ (null),
  img: "",
  scope: "global",
  command: "",
}) {
  _prepare() {
    this.author = world.User.get(this._source.author) ?? null;
  }

  /** @param {User} user */
  _levelOf(user) {
    return this.author === user ? 3 : 0;
  }

  get isAuthor() {
    return this.author === me();
  }

  get canExecute() {
    return this.isOwner && (this.type !== "script" || me().can("MACRO_SCRIPT"));
  }

  /** A script may await, and is given the selected token and its actor. */
  execute() {
    if (this.type !== "script") throw unimplemented("chat macros");
    if (!this.canExecute) return void notifications.warn("You may not run that macro.");
    const [token = null] = canvas.tokens.controlled;
    return new AsyncFunction("token", "actor", this.command).call(this, token, token?.actor);
  }
}
