// A small sheet for the selected token, laid out as the game system's description says.

import { canvas } from "../foundry/canvas.js";
import { me, session, watch } from "../foundry/session.js";
import { workOut } from "../foundry/system.js";
import { attackButtons } from "./attacks.js";
import { button, byId, h, numberInput, redraw, showValue } from "./dom.js";
import { bar, poolsOf, sideOf } from "./looks.js";

/** @import { ActiveEffect } from "../foundry/active-effect.js" */
/** @import { Actor } from "../foundry/actor.js" */
/** @import { TokenDocument } from "../foundry/token.js" */
/** @import { Data } from "../foundry/utils.js" */

export function showSheet() {
  // Each part is drawn alone, since pools and effects change under the person's hands.
  const [head, pools, scores, listings] = [h("div"), h("div.pools"), h("dl.scores"), h("div")];
  const [effects, attacks] = [h("ul.effect-list"), h("div.attacks")];
  const { sheet } = session.system;
  watch(() => {
    const token = canvas.tokens.controlled.at(-1)?.document;
    const actor = token?.actor;
    redraw(byId("sheet"), Boolean(actor), () =>
      actor
        ? [head, pools, scores, attacks, h("h3", {}, "Effects"), effects, listings]
        : [welcome()],
    );
    if (!token || !actor) return;
    const facts = workOut(sheet.facts, actor).filter(Boolean);
    redraw(head, [token.uuid, token.name, sideOf(token), facts], () => [header(token, facts)]);
    showPools(pools, actor);
    /** @type {Data[][]} */
    const [numbers, ...lists] = [sheet.scores, ...sheet.listings].map((l) =>
      workOut(l.rows, actor),
    );
    redraw(scores, numbers, () => numbers.map(score));
    /** @type {Data[]} */
    const weapons = sheet.attack && actor.isOwner ? workOut(sheet.attack.rows, actor) : [];
    redraw(attacks, [token.uuid, weapons], () => attackButtons(token, weapons));
    redraw(effects, [actor.uuid, actor.effects.contents], () => actor.effects.map(effectRow));
    redraw(listings, lists, () => lists.flatMap((rows, n) => listing(sheet.listings[n], rows)));
  });
}

function welcome() {
  return h(
    "div.welcome",
    {},
    h("img", { src: "/practice/art/crystal.svg", alt: "" }),
    h("h2", {}, "Try the Force"),
    h("p", {}, "This page stands in for Foundry VTT, and runs the same Kyberlink module."),
    h("p", {}, session.table.tip),
    h("p", {}, "Select a token to see its sheet here, and point at one to read its effects."),
    me().isGM && h("p", {}, "Shift+G opens your panel: zones, rests, house rules and the history."),
    h("p", {}, "Nothing you do touches a real game."),
  );
}

/**
 * @param {TokenDocument} token
 * @param {string[]} facts
 */
function header(token, facts) {
  const line = facts.flatMap((fact, n) => [n > 0 && " · ", h("span", {}, `${fact}`)]);
  return h(
    "header",
    { "data-side": sideOf(token) },
    h("img", { src: token.texture.src, alt: "" }),
    h("div", {}, h("h2", {}, token.name), h("p", {}, ...line)),
  );
}

/**
 * @param {HTMLElement} element
 * @param {Actor} actor
 */
function showPools(element, actor) {
  const pools = poolsOf(actor);
  const fixed = pools.map(({ label, most, choices }) => [label, most, choices]);
  redraw(element, [actor.uuid, fixed], () => pools.map(poolRow));
  pools.forEach((pool, index) => {
    const row = element.children[index];
    const [box, menu] = [row.querySelector("input"), row.querySelector("select")];
    if (box) showValue(box, pool.value);
    if (menu) menu.selectedIndex = pool.value;
    if (pool.colours) redraw(row.children[1], pool.value, () => [bar(pool)]);
  });
}

/** @param {Data} pool */
function poolRow({ label, most, choices, colours, save }) {
  const name = h("b", {}, label);
  if (choices) {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      target.blur();
      return save(target.selectedIndex);
    };
    const options = choices.map((/** @type {string} */ choice) => h("option", {}, choice));
    return h("div.pool", {}, name, h("select", { "aria-label": label, onchange }, ...options));
  }
  const limit = most !== null && h("span", {}, `/ ${most ?? 0}`);
  return h("div.pool", {}, name, colours && h("div"), numberInput(label, 0, save), limit);
}

/** @param {Data} row */
function score({ label, value }) {
  const text = String(value || "–");
  return h(
    typeof value === "string" ? "div.long" : "div",
    {},
    h("dt", {}, label),
    h("dd", {}, text),
  );
}

/**
 * @param {Data} layout
 * @param {Data[]} rows
 */
function listing({ title, style }, rows) {
  const entry = (/** @type {Data} */ { label, value }) =>
    h("li", {}, h("span", {}, `${label}`), value && h("b", {}, `${value}`));
  return rows.length ? [h("h3", {}, title), h(`ul.${style}`, {}, ...rows.map(entry))] : [];
}

/** @param {ActiveEffect} effect */
function effectRow(effect) {
  const { name, img, disabled } = effect;
  const label = (/** @type {string} */ verb) => ({ title: verb, "aria-label": `${verb} ${name}` });
  const toggle = () => effect.update({ disabled: !disabled });
  return h(
    disabled ? "li.disabled" : "li",
    {},
    h("img", { src: img ?? "/practice/art/status/other.svg", alt: "" }),
    h("span", {}, name),
    button(disabled ? "Off" : "On", toggle, label(disabled ? "Enable" : "Disable")),
    button("✕", () => effect.delete(), label("Delete")),
  );
}
