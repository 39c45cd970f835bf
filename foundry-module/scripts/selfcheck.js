/** The self-check's window. Nothing loads this file until the GM asks for it. */

import { ID, element, notify, say } from "./common.js";
import { readLink } from "./connection.js";
import { openPanel, refreshPanels } from "./panel.js";
import { BROWSER_CHECKS } from "./selfcheck-browser.js";
import { DOCUMENT_CHECKS } from "./selfcheck-documents.js";
import { MAP_CHECKS } from "./selfcheck-map.js";
import { SYSTEM_CHECKS } from "./selfcheck-system.js";
import { runChecks } from "./selfcheck-trial.js";

const TONES = { failed: "kl-bad", untried: "", passed: "kl-good" };

/** @type {import("./selfcheck-trial.js").Outcome[]} */
let outcomes = [];
let running = false;

export async function openSelfCheck() {
  if (!game.user.isGM) return;
  if (!running) run();
  await openPanel({ do: "selfcheck" }, serve);
}

async function run() {
  [outcomes, running] = [[], true];
  const all = { ...BROWSER_CHECKS, ...MAP_CHECKS, ...DOCUMENT_CHECKS, ...SYSTEM_CHECKS };
  await runChecks(all, (outcome) => {
    outcomes.push({ ...outcome, reason: withoutSecrets(outcome.reason) });
    refreshPanels();
  });
  // Failures come first, once the list has stopped growing.
  const order = Object.keys(TONES);
  outcomes.sort((a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict));
  running = false;
  // Windows are among the things that may be broken.
  console.info(asText());
  refreshPanels();
}

/** An error's text can hold anything, and this one is to be posted in public. @param {string} text */
function withoutSecrets(text) {
  const key = readLink(game.settings.get(ID, "link"))?.key;
  return (key ? text.replaceAll(key, "…") : text).replace(/\b(http|ws)s?:\/\/\S+/gi, "…");
}

/** @param {Ask} ask @returns {Promise<Reply<Page>>} */
async function serve(ask) {
  if (ask.do === "selfcheck") return { ok: true, title: say("check.title"), html: page() };
  if (ask.do === "copy") copy();
  else if (!running) run();
  return { ok: true };
}

/** `navigator.clipboard` is missing on plain http, which is how many tables reach Foundry. */
function copy() {
  const box = element("textarea", { readonly: "", style: "position: fixed; opacity: 0" }, asText());
  document.body.append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  notify(copied ? "info" : "warn", say(copied ? "check.copied" : "check.notCopied"));
}

function summary() {
  const counts = Object.keys(TONES).map((v) => [v, outcomes.filter((o) => o.verdict === v).length]);
  return say(running ? "check.running" : "check.summary", Object.fromEntries(counts));
}

function versions() {
  const system = `${game.system.id} ${game.system.version}`;
  const [module, browser] = [game.modules.get(ID).version, navigator.userAgent];
  return say("check.versions", { foundry: game.version, system, module, browser });
}

function asText() {
  const lines = outcomes.map(({ id, verdict, reason }) =>
    [`[${say(`check.${verdict}`)}] ${say(`check.of.${id}`)}`, reason].filter(Boolean).join(": "),
  );
  return [`${say("check.title")}: ${summary()}`, versions(), "", ...lines].join("\n");
}

function page() {
  const lines = outcomes.map(({ id, verdict, reason }) =>
    element(
      "li",
      { class: TONES[verdict], "data-check": id, "data-verdict": verdict },
      element("span", { class: "kl-verdict" }, say(`check.${verdict}`)),
      element("span", {}, say(`check.of.${id}`)),
      reason && element("span", { class: "kl-quiet" }, reason),
    ),
  );
  const state = { type: "button", ...(running && { disabled: "" }) };
  const buttons = ["copy", "again"].map((action) =>
    element("button", { ...state, "data-do": action }, say(`check.${action}`)),
  );
  const parts = [
    element("p", { class: "kl-heading", role: "status" }, summary()),
    element("p", { class: "kl-quiet" }, versions()),
    element("ul", { class: "kl-checks" }, ...lines),
    element("div", { class: "kl-buttons" }, ...buttons),
  ];
  return parts.map((part) => part.outerHTML).join("");
}
