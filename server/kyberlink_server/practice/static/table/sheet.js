// A small sheet for the selected token.

import { canvas } from "../foundry/canvas.js";
import { rows } from "../foundry/gurps.js";
import { watch } from "../foundry/session.js";
import { button, byId, h, numberInput, redraw, showValue } from "./dom.js";
import { bar, sideOf } from "./looks.js";

/** @import { ActiveEffect, Actor } from "../foundry/actor.js" */
/** @import { TokenDocument } from "../foundry/token.js" */

const ATTRIBUTES = { ST: "ST", DX: "DX", IQ: "IQ", HT: "HT", WILL: "Will", PER: "Per" };
const POOLS = ["HP", "FP"];

export function showSheet() {
  const sheet = byId("sheet");
  watch(() => {
    const token = canvas.tokens.controlled.at(-1)?.document;
    const actor = token?.actor;
    if (!token || !actor) return void redraw(sheet, null, empty);
    // The pools and effects change under the person's hands, so they are drawn apart.
    const fixed = { ...actor.system, HP: actor.system.HP?.max, FP: actor.system.FP?.max };
    redraw(sheet, [token.uuid, actor.uuid, token.name, fixed], () => build(token, actor));
    sheet.querySelectorAll(".pool").forEach((row, index) => {
      const pool = actor.system[POOLS[index]] ?? { value: 0, max: 0 };
      showValue(/** @type {HTMLInputElement} */ (row.querySelector("input")), pool.value);
      redraw(row.children[1], pool, () => [bar(index ? "fp" : "hp", pool)]);
    });
    const list = /** @type {Element} */ (sheet.querySelector(".effect-list"));
    redraw(list, actor.effects.contents, () => actor.effects.map(effectRow));
  });
}

function empty() {
  return [
    h(
      "div.welcome",
      {},
      h("img", { src: "/practice/art/crystal.svg", alt: "" }),
      h("h2", {}, "Try the Force"),
      h("p", {}, "This page stands in for Foundry VTT, and runs the same Kyberlink module."),
      h("p", {}, "To try every skill, visit Master Oru in the Temple Court."),
      h("p", {}, "Select a token to see its sheet here. Nothing you do touches a real game."),
    ),
  ];
}

/**
 * @param {TokenDocument} token
 * @param {Actor} actor
 */
function build(token, actor) {
  const { attributes, traits, hitlocations, ads, skills, spells } = actor.system;
  const dr = rows(hitlocations).find((location) => location.where === "Torso")?.dr;
  const facts = [traits?.title, traits?.weight, parseInt(dr) > 0 && `DR ${dr}`].filter(Boolean);
  const known = [...rows(skills), ...rows(spells)].filter((skill) => skill.level);
  const traitNames = rows(ads).map((trait) => String(trait.name));
  const score = (/** @type {string[]} */ [key, label]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, String(attributes?.[key]?.value || "–")));
  return [
    h(
      "header",
      { "data-side": sideOf(token) },
      h("img", { src: token.texture.src, alt: "" }),
      h("div", {}, h("h2", {}, token.name), h("p", {}, facts.join(" · "))),
    ),
    ...POOLS.map((pool) => poolRow(actor, pool)),
    h("dl.scores", {}, ...Object.entries(ATTRIBUTES).map(score)),
    h("h3", {}, "Effects"),
    h("ul.effect-list"),
    known.length > 0 && h("h3", {}, "Skills"),
    h(
      "ul.skills",
      {},
      ...known.map(({ name, level }) =>
        h("li", {}, h("span", {}, `${name}`), h("b", {}, `${level}`)),
      ),
    ),
    traitNames.length > 0 && h("h3", {}, "Traits"),
    h("ul.traits", {}, ...traitNames.map((name) => h("li", {}, name))),
  ];
}

/**
 * @param {Actor} actor
 * @param {string} pool
 */
function poolRow(actor, pool) {
  const input = numberInput(pool, 0, (value) => actor.update({ [`system.${pool}.value`]: value }));
  const most = h("span", {}, `/ ${actor.system[pool]?.max ?? 0}`);
  return h("div.pool", {}, h("b", {}, pool), h("div"), input, most);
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
