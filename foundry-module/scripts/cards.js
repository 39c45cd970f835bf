/** Cards in the chat log. The message has what players may know, and a GM is shown the whole. */

import { onNews } from "./common.js";
import { buttonPressed } from "./form.js";
import { morph } from "./morph.js";
import { openPanel, press } from "./panel.js";
import { isAvailable, request } from "./requests.js";
import { translateAll } from "./translation.js";

const HOLDER = "kl-holder";

export function followCards() {
  Hooks.on("renderChatMessageHTML", (message, html) => {
    const card = html.querySelector(".kl-card");
    // Anyone can post something that looks like a card, with buttons that a GM would then press.
    if (!card?.parentElement || !message.author?.isGM || !message.id) return;
    const holder = card.parentElement;
    translateAll(holder);
    holder.classList.add(HOLDER);
    holder.dataset.card = message.id;
    holders.add(holder);
    holder.addEventListener("click", async (event) => {
      const button = buttonPressed(event);
      if (!button?.dataset.do) return;
      await press(button);
      await showWhole(holder);
    });
    // A redo may open its question again.
    if (card.matches(".kl-undone")) put.delete(message.id);
    putQuestions(holder);
    showWhole(holder);
  });
  onNews("state", () => held(":not([data-whole])").forEach(showWhole));
  onNews("state", () => held(":has([data-question])").forEach(putQuestions));
  onNews("changed", () => held(":has([data-open])").forEach(showWhole));
}

/** @type {WeakSet<Element>} */
const holders = new WeakSet();

/** The cards for whose questions a window has opened. @type {Set<string | null>} */
const put = new Set();

/** A card may be out of view, so a question also opens a window for whoever it is put to. @param {Element} holder */
function putQuestions(holder) {
  const id = holder.getAttribute("data-card");
  for (const question of holder.querySelectorAll("[data-question]")) {
    const owners = question.getAttribute("data-owners")?.split(" ").filter(Boolean) ?? [];
    const mine = game.user.isGM ? !owners.length : owners.includes(game.user.id);
    if (!mine && !game.user.isGM)
      for (const button of question.querySelectorAll("button")) button.disabled = true;
    if (!mine || put.has(id) || !isAvailable()) continue;
    put.add(id);
    openPanel({ do: "questions" });
  }
}

/** @param {string} selector */
function held(selector) {
  /** @type {NodeListOf<HTMLElement>} */
  const found = document.querySelectorAll(`.${HOLDER}${selector}`);
  return [...found].filter((holder) => holders.has(holder));
}

/** @param {HTMLElement} holder */
async function showWhole(holder) {
  if (!game.user.isGM || !isAvailable()) return;
  const reply = await request({ do: "card", args: { card: holder.dataset.card } });
  if (!reply.ok) return;
  const inView = holder.getBoundingClientRect().top < innerHeight;
  morph(holder, reply.html ?? "", true);
  holder.dataset.whole = "true";
  putQuestions(holder);
  // The card has grown since the log scrolled to it.
  const message = holder.closest("[data-message-id]");
  if (inView && message && !message.nextElementSibling) message.scrollIntoView({ block: "end" });
}
