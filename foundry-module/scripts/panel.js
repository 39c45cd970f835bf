/** The module's one window class. The server writes the page, and its controls become requests. */

import { ID, announce, notify, serially } from "./common.js";
import { saveFile, takeFiles } from "./files.js";
import { shownIn, wireForm } from "./form.js";
import { enter } from "./keys.js";
import { morph } from "./morph.js";
import { request } from "./requests.js";
import { translate } from "./translation.js";

/** @typedef {(ask: Ask) => Promise<Reply<Page>>} Sender */

/** @type {Record<string, {width?: number, top: number, left?: number}>} */
const PLACES = {
  powers: { width: 580, top: 60 },
  force_sheet: { width: 600, top: 40 },
  gm_screen: { width: 600, top: 60 },
  selfcheck: { width: 620, top: 40 },
  attacks: { width: 340, top: 150 },
  questions: { width: 360, top: 110 },
  npcs: { width: 480, top: 60 },
  temperaments: { width: 740, top: 120 },
  forecast: { width: 560, top: 60 },
  npc_turn: { width: 250, top: Math.min(290, innerHeight - 490), left: 2 },
};

/** @type {Map<string, Panel>} */
const panels = new Map();

/** @param {Ask} view @param {Sender} [send] @returns {Promise<boolean>} Whether it had anything to show. */
export async function openPanel(view, send = request) {
  const old = panels.get(view.do);
  if (old && (old.view.token !== view.token || view.form)) await old.close({ animate: false });
  const panel = panels.get(view.do) ?? new Panel(view, send);
  panels.set(view.do, panel);
  await panel.refresh();
  if (panel.rendered) panel.bringToFront();
  // That one comes at every turn, and has keys of its own.
  if (panel.rendered && view.do !== "npc_turn") enter(panel.body);
  return panel.rendered;
}

export function refreshPanels() {
  for (const panel of panels.values()) panel.refresh();
}

/** Controls whose request is on its way. @type {WeakSet<HTMLElement>} */
const pressed = new WeakSet();

/**
 * Sends what a control stands for. A reply with a page in it opens as a window.
 * @param {HTMLElement} control @param {Partial<Ask>} [context] @param {Sender} [send]
 */
export async function press(control, context = {}, send = request) {
  // A second click is a slip, but a second change is a new value.
  if (pressed.has(control) && control instanceof HTMLButtonElement) return false;
  pressed.add(control);
  control.setAttribute("aria-busy", "true");
  const args = JSON.parse(control.dataset.args ?? "{}");
  let reply = await send({ ...context, do: control.dataset.do ?? "", args });
  if (reply.ok && reply.file) reply = await saveFile(reply.file);
  control.removeAttribute("aria-busy");
  pressed.delete(control);
  if (!reply.ok) notify("warn", reply.error.message);
  else if (reply.html) {
    await panels.get("confirm")?.close({ animate: false });
    await openPanel({ do: "confirm" }, async (ask) => (ask.do === "confirm" ? reply : send(ask)));
  }
  return reply.ok;
}

export class Panel extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = { classes: [ID, "kl-panel"], window: { resizable: true } };

  body = Object.assign(document.createElement("div"), { tabIndex: -1 });
  edits = 0;
  #opener = document.activeElement;

  /** @param {Ask} view @param {Sender} send */
  constructor(view, send) {
    const place = { width: 400, ...PLACES[view.do] };
    // Over the sidebar, it leaves most of the map free for targeting.
    const side = view.do === "powers" ? { left: Math.max(0, innerWidth - place.width - 8) } : {};
    super({ id: `${ID}-${view.do}`, position: { ...side, ...place } });
    this.view = view;
    this.send = send;
    this.body.className = `kl-page kl-page-${view.do}`;
    wireForm(this);
  }

  refresh = serially(async () => {
    const edits = this.edits;
    const reply = await this.send({ ...this.view, ...shownIn(this) });
    if (panels.get(this.view.do) !== this) return;
    if (reply.ok && !reply.html) {
      // The server has nothing to show, as when a question has been answered.
      panels.delete(this.view.do);
      if (this.rendered) await this.close({ animate: false });
    } else if (reply.ok) {
      const opening = !this.rendered;
      delete this.body.dataset.problem;
      morph(this.body, reply.html ?? "", edits === this.edits);
      if (this.view.do === "powers") announce("reach", reply.reach ?? "");
      // Forcing an open window would also raise and restore it.
      await this.render({ force: opening, window: { title: translate(reply.title ?? "") } });
      if (opening) this.body.querySelector("nav :checked")?.scrollIntoView({ block: "nearest" });
    } else if (this.rendered) {
      this.body.dataset.problem = translate(reply.error.message);
    } else {
      panels.delete(this.view.do);
      notify("warn", reply.error.message);
    }
  });

  /** @param {HTMLElement} control */
  async press(control) {
    const closes = control.dataset.closes;
    if ((await press(control, shownIn(this), this.send)) && closes) await this.close();
    else await this.refresh();
  }

  /** @override */
  async _renderHTML() {
    return this.body;
  }

  /** @override @param {HTMLElement} body @param {HTMLElement} content */
  _replaceHTML(body, content) {
    if (body.parentElement === content) return;
    content.replaceChildren(body);
    takeFiles(this);
  }

  /** @override @param {{animate?: boolean}} [options] */
  async close(options) {
    if (panels.get(this.view.do) === this) panels.delete(this.view.do);
    if (this.view.do === "powers") announce("reach", "");
    // Some open at every turn, so a window comes back where it was put.
    const { top, left } = this.position;
    if (this.rendered) Object.assign(PLACES[this.view.do] ?? {}, { top, left });
    if (this.element?.matches(":focus-within") && this.#opener instanceof HTMLElement)
      this.#opener.focus();
    return super.close(options);
  }
}
