// The chat log, with Foundry's markup, and `ui.chat`.

import { ChatMessage } from "../foundry/chat-message.js";
import { Hooks } from "../foundry/hooks.js";
import { watch, world } from "../foundry/session.js";
import { strict } from "../foundry/strict.js";
import { escapeHTML } from "../foundry/utils.js";
import { attempt, byId, h } from "./dom.js";

const NEAR_BOTTOM_PIXELS = 80;

/** @type {Map<ChatMessage, {element: HTMLElement, source: object}>} */
const cards = new Map();

export function showChat() {
  const log = byId("chat-log");
  let following = true;
  log.addEventListener("wheel", () => (following = false), { passive: true });
  log.addEventListener("scrollend", () => {
    following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_BOTTOM_PIXELS;
  });
  const scrollBottom = () => void (log.scrollTop = log.scrollHeight);
  new ResizeObserver(() => following && scrollBottom()).observe(log);

  watch(() => {
    const visible = new Set(world.ChatMessage.filter((message) => message.visible));
    for (const [message, { element }] of cards) {
      if (visible.has(message)) continue;
      element.remove();
      cards.delete(message);
    }
    const stale = [...visible].filter((message) => cards.get(message)?.source !== message._source);
    stale.forEach(draw);
    if (stale.length && (following || log.scrollHeight <= log.clientHeight)) scrollBottom();
  });

  const input = /** @type {HTMLInputElement} */ (byId("chat-form").firstElementChild);
  byId("chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) attempt(ChatMessage.create({ content: escapeHTML(input.value) }));
    input.value = "";
    following = true;
  });

  return strict("ui.chat", {
    element: byId("chat"),
    scrollBottom,
    /** @param {ChatMessage} message */
    async updateMessage(message) {
      await Promise.resolve();
      if (!cards.has(message)) return;
      draw(message);
      if (following) scrollBottom();
    },
  });
}

/** @param {string} html */
function textOf(html) {
  return new DOMParser().parseFromString(html, "text/html").body.textContent;
}

/** @param {ChatMessage} message */
function draw(message) {
  const listeners = message.whisper.map((id) => world.User.get(id)?.name).filter(Boolean);
  const sent = new Date(message.timestamp).toLocaleTimeString([], { timeStyle: "short" });
  const content = h("div.message-content");
  // The server has sanitised it.
  content.innerHTML = message.isContentVisible ? message.content : "A private roll: ???";
  const element = h(
    `li.chat-message.message${listeners.length ? ".whisper" : ""}`,
    { "data-message-id": message.id },
    h(
      "header.message-header",
      {},
      h("h4.message-sender", {}, message.alias),
      h("time.message-timestamp", {}, sent),
      listeners.length > 0 && h("span.whisper-to", {}, `To: ${listeners.join(", ")}`),
      message.isContentVisible &&
        message.flavor &&
        h("span.flavor-text", {}, textOf(message.flavor)),
    ),
    content,
  );
  const old = cards.get(message)?.element;
  cards.set(message, { element, source: message._source });
  // As in Foundry, the hook gets the element before it is on the page.
  Hooks.callAll("renderChatMessageHTML", message, element, {});
  if (old) old.replaceWith(element);
  else byId("chat-log").append(element);
}
