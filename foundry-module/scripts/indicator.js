/** The indicator under the players' list, and the window that pairs a GM or says what to fix. */

import { ICON, ID, element, failure, notify, onNews, say } from "./common.js";
import { claimWorld, connect, connection, readLink } from "./connection.js";
import { openPanel } from "./panel.js";
import { isAvailable } from "./requests.js";
import { openOverview } from "./gm-panel.js";

export function showIndicator() {
  Hooks.on("renderPlayers", (_, html) => {
    html.querySelector(".kl-indicator")?.remove();
    const label = say("indicator", { state: say(`state.${state()}.label`) });
    const attributes = { type: "button", class: "kl-indicator", "data-state": state() };
    const button = element("button", attributes, element("img", { src: ICON, alt: "" }), label);
    if (isAvailable()) button.append(element("b", {}, say(game.user.isGM ? "screen" : "own")));
    button.addEventListener("click", () => {
      if (isAvailable()) openOverview();
      else openPairing();
    });
    button.addEventListener("contextmenu", openPairing);
    html.append(button);
  });
  onNews("state", () => ui.players.render());
}

function state() {
  if (!game.user.isGM) return isAvailable() ? "ready" : "away";
  if (["unpaired", "otherJournal"].includes(connection.state) && isAvailable()) return "relayed";
  return game.i18n.has(`KYBERLINK.state.${connection.state}.fix`) ? connection.state : "fault";
}

/** The GM has just pressed a button that should connect. */
let hopeful = false;

function openPairing() {
  hopeful = false;
  openPanel({ do: "pairing" }, pairing);
}

/** Stands in for the server, which this window cannot count on. @param {Ask} ask @returns {Promise<Reply<Page>>} */
async function pairing(ask) {
  if (ask.do === "pairing" && hopeful && state() === "ready") {
    hopeful = false;
    notify("info", say("state.ready.fix"));
    return { ok: true }; // an empty page closes the window
  }
  if (ask.do === "pairing") return { ok: true, title: "Kyberlink", html: page() };
  hopeful = true;
  if (ask.do === "claim") {
    await claimWorld(connection.details.journal);
    return { ok: true };
  }
  if (ask.do === "pair") {
    const link = readLink(String(ask.form?.link));
    if (!link) return failure("invalid", say("notALink"));
    await game.settings.set(ID, "link", link.url.href);
  }
  await connect();
  return { ok: true };
}

function page() {
  const details = { ...connection.details, page: location.origin };
  const parts = [
    element("p", { class: "kl-heading" }, say(`state.${state()}.label`)),
    element("p", { class: "kl-fix" }, say(`state.${state()}.fix`, details)),
  ];
  if (game.user.isGM) {
    // Hidden as it is typed, since many GMs share their screen.
    const link = element("input", { type: "password", name: "link", autocomplete: "off" });
    link.placeholder = link.ariaLabel = say("link");
    const buttons = [element("button", { type: "button", "data-do": "pair" }, say("pair"))];
    const remedy = state() === "otherJournal" ? "claim" : "retry";
    if (!["unpaired", "relayed", "ready"].includes(state()))
      buttons.push(element("button", { type: "button", "data-do": remedy }, say(remedy)));
    parts.push(element("div", { class: "kl-buttons" }, link, ...buttons));
  }
  return parts.map((part) => part.outerHTML).join("");
}
