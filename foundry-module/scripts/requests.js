/** Gets a request to the server: directly from a paired GM, and through the leading tab from anyone else. */

import { ID, announce, failure, onNews, say } from "./common.js";
import { connection, emit } from "./connection.js";
import { sync } from "./leader.js";
import { messageFact } from "./report.js";

const CHANNEL = `module.${ID}`;
const RELAY_PATIENCE_MS = 6000;
const KEEP_TRYING_MS = 30_000;
const PAUSE_MS = 250;
const LONGEST_RELAYED = 1_000_000;

/** The user whose tab leads, when it is not this one. @type {string | null} */
let leader = null;
/** @type {Map<string, (reply: Reply<Page>) => void>} */
const waiting = new Map();

export function isAvailable() {
  return connection.state === "ready" || leader !== null;
}

/** Every retry has the same id, so the server rolls once. @param {Ask} ask @returns {Promise<Reply<Page>>} */
export async function request(ask) {
  if (!isAvailable()) return failure("away", say(game.user.isGM ? "notConnected" : "gmAway"));
  const numbered = { ...ask, id: foundry.utils.randomID(), scene: canvas.scene?.uuid };
  const deadline = Date.now() + KEEP_TRYING_MS;
  for (;;) {
    const reply = await (connection.state === "ready" ? directly : throughLeader)(numbered);
    const unheard = !reply.ok && ["no_reply", "unavailable", "busy"].includes(reply.error.code);
    if (!unheard || Date.now() > deadline) return reply;
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
}

/** @param {Ask} ask @returns {Promise<Reply<Page>>} */
async function directly(ask) {
  // A move or an edit made before the request reaches the server before it.
  await sync();
  if (ask.do !== "attack") return emit("request", ask);
  // The roller only names the message. Who wrote it, and what it says, come from the log.
  const message = game.messages.get(String(ask.args?.message));
  return emit("request", { ...ask, args: { message: message && messageFact(message) } });
}

/** @param {Ask & {id: string}} ask @returns {Promise<Reply<Page>>} */
function throughLeader(ask) {
  return new Promise((resolve) => {
    waiting.set(ask.id, resolve);
    setTimeout(() => resolve(failure("no_reply", say("noReply"))), leader ? RELAY_PATIENCE_MS : 0);
    if (leader) send({ type: "request", ask }, leader);
  }).finally(() => waiting.delete(ask.id));
}

export function startRelaying() {
  let leading = false;
  onNews("state", () => {
    if (leading === connection.leading) return;
    leading = connection.leading;
    if (leading) leader = null;
    send({ type: "leading", leading });
  });
  Hooks.on("userConnected", (user, connected) => {
    if (connected && connection.leading) announce("arrived", user);
    if (!connected && user.id === leader) follow(null);
  });
  // The leader may not have reported this scene yet.
  Hooks.on("canvasReady", () => void (connection.leading || send({ type: "hello" })));
  game.socket.on(CHANNEL, receive);
  send({ type: "hello" });
}

/** Foundry's server vouches for the sender. Nothing in the message is trusted. @param {any} message @param {string} senderId */
async function receive(message, senderId) {
  const sender = game.users.get(senderId);
  if (!sender) return;
  if (message?.type === "hello" && connection.leading) {
    send({ type: "leading", leading: true }, senderId);
    announce("arrived", sender);
    sync();
  }
  if (message?.type === "request" && connection.leading) {
    // The server closes a connection that sends too much, and this one is the GM's.
    if (!sender.isGM && JSON.stringify(message).length > LONGEST_RELAYED) return;
    const ask = JSON.parse(JSON.stringify(message.ask ?? {}));
    const reply = await directly({ ...ask, player: sender.isGM ? null : senderId });
    send({ type: "reply", id: message.ask?.id, reply }, senderId);
  }
  if (!sender.isGM) return;
  if (message?.type === "called") announce("called");
  if (message?.type === "overlays" && !connection.leading) announce("overlays", message.news);
  if (message?.type === "reply") waiting.get(message.id)?.(message.reply);
  if (message?.type === "leading" && message.leading) follow(senderId);
  else if (message?.type === "leading" && leader === senderId) follow(null);
}

/** Tells them that they have prompts to ask for, and nothing more. @param {string[]} users */
export function callOn(users) {
  for (const user of users) send({ type: "called" }, user);
}

/** @param {string | null} user */
function follow(user) {
  leader = user;
  announce("state");
  if (user) return;
  // Another tab may have taken over already, and the old one will not answer what it was sent.
  send({ type: "hello" });
  for (const resolve of waiting.values()) resolve(failure("no_reply", say("noReply")));
}

/** @param {object} message @param {string} [recipient] Without one, every browser gets it. */
export function send(message, recipient) {
  if (recipient) game.socket.emit(CHANNEL, message, { recipients: [recipient] });
  else game.socket.emit(CHANNEL, message);
}
