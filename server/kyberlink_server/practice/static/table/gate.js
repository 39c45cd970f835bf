// What the page says when it cannot open the table.

import { button, byId, h } from "./dom.js";

const WHERE = "Open the newest link in Kyberlink's window, all of it. It looks like this:";
/** @type {Record<string, [string, string]>} */
const PROBLEMS = {
  no_key: ["This table needs its key", WHERE],
  wrong_key: ["That key is wrong", WHERE],
  unreachable: ["Kyberlink is not answering", "Start it again, then reload this page."],
  address: [
    "This address is not understood",
    "foundry can be 13 or 14, and user can be gm, cogm or player.",
  ],
};

/**
 * @param {import("../foundry/utils.js").Data} refusal
 * @param {() => unknown} [startAfresh]
 */
export function showGate({ code, message }, startAfresh) {
  const [title, advice] = PROBLEMS[code] ?? ["The table cannot be opened", message];
  const card = h(
    "div.panel",
    {},
    h("img", { src: "/practice/art/crystal.svg", alt: "" }),
    h("h1", {}, title),
    h("p", {}, advice),
    advice === WHERE && h("code", {}, `${location.origin}/#key=…`),
    code === "damaged" && startAfresh && button("Keep a copy and start afresh", startAfresh),
  );
  byId("gate").replaceChildren(card);
  byId("gate").hidden = false;
}
