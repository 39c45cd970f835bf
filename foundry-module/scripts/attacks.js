/** Attacks that the game system rolls: telling the server, and showing what it makes of them. */

import { ID, element, notify, onNews, targeted } from "./common.js";
import { connection } from "./connection.js";
import { openPanel } from "./panel.js";
import { callOn, request } from "./requests.js";
import { isScratch } from "./scratch.js";
import { translate } from "./translation.js";

/** A GM's notes, by message. Its flag has only what players may know. @type {Map<string, string[]>} */
const whole = new Map();

export function followAttacks() {
  Hooks.on("createChatMessage", (message, _, userId) => {
    const { actor, token } = message.speaker;
    if (userId !== game.user.id || !(actor || token) || isScratch(message)) return;
    request({ do: "attack", targets: targeted(), args: { message: message.id } });
  });
  Hooks.on("deleteChatMessage", ({ id }) => {
    if (id && whole.delete(id) && connection.leading)
      request({ do: "withdraw_attack", args: { message: id } });
  });
  Hooks.on("renderChatMessageHTML", showNotes);
  Hooks.on("targetToken", (user, { document: token }, aimed) => {
    for (const effect of user.isSelf && aimed ? (token.actor?.effects ?? []) : []) {
      const warning = effect.getFlag(ID, "warning");
      if (warning) notify("info", `${token.name}, ${warning}`);
    }
  });
  onNews("attack", passOn);
  onNews("called", () => openPanel({ do: "attacks" }));
}

/** @param {AttackNews} news */
async function passOn(news) {
  if (news.gm) openPanel({ do: "attacks" });
  const gms = game.users.filter((user) => news.gm && user.isGM && !user.isSelf);
  if (connection.leading) callOn([...news.players, ...gms.map((user) => user.id)]);
  const message = game.messages.get(news.message ?? "");
  if (!message || !news.whole) return;
  whole.set(message.id, news.whole);
  for (const html of document.querySelectorAll(`.chat-message[data-message-id="${message.id}"]`))
    showNotes(message, html);
  if (connection.leading && news.public?.length) await message.setFlag(ID, "notes", news.public);
}

/** Its author can write the flag too, so it is only ever text. @param {ChatMessage} message @param {Element} html */
function showNotes(message, html) {
  const notes = whole.get(message.id ?? "") ?? message.getFlag(ID, "notes");
  if (!Array.isArray(notes) || !notes.length) return;
  const lines = notes.map((note) => element("li", {}, translate(String(note))));
  html.querySelector(".kl-notes")?.remove();
  const inView = html.isConnected && html.getBoundingClientRect().top < innerHeight;
  html.append(element("ul", { class: `${ID} kl-notes` }, ...lines));
  if (inView && !html.nextElementSibling) html.scrollIntoView({ block: "end" });
}
