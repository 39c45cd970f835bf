/** The module's one window class. The server writes the page, and its controls become requests. */

import { ID, announce, notify, say, serially, targeted } from "./common.js";
import { saveHistory } from "./history.js";
import { toHotbar } from "./hotbar.js";
import { enter, letGo, visible } from "./keys.js";
import { morph } from "./morph.js";
import { request } from "./requests.js";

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
  npc_turn: { width: 250, top: 290, left: 2 },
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
  let reply = await send({
    ...context,
    do: control.dataset.do ?? "",
    args: JSON.parse(control.dataset.args ?? "{}"),
  });
  if (reply.ok && reply.file) reply = await saveHistory(reply.file);
  control.removeAttribute("aria-busy");
  pressed.delete(control);
  if (!reply.ok) notify("warn", reply.error.message);
  else if (reply.html) {
    await panels.get("confirm")?.close({ animate: false });
    await openPanel({ do: "confirm" }, async (ask) => (ask.do === "confirm" ? reply : send(ask)));
  }
  return reply.ok;
}

class Panel extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = { classes: [ID, "kl-panel"], window: { resizable: true } };

  body = Object.assign(document.createElement("div"), { tabIndex: -1 });
  #opener = document.activeElement;
  #edits = 0;

  /** @param {Ask} view @param {Sender} send */
  constructor(view, send) {
    const place = { width: 400, ...PLACES[view.do] };
    // Over the sidebar, it leaves most of the map free for targeting.
    const side = view.do === "powers" ? { left: Math.max(0, innerWidth - place.width - 8) } : {};
    super({ id: `${ID}-${view.do}`, position: { ...place, ...side } });
    this.view = view;
    this.send = send;
    this.body.className = `kl-page kl-page-${view.do}`;
    this.body.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (!button) return;
      const { window: other, token } = button.dataset;
      if (other) openPanel({ do: other, token });
      else if (button.dataset.do === "hotbar") toHotbar(this.#context());
      else if (button.dataset.do) this.#press(button);
    });
    this.body.addEventListener("input", ({ target }) => {
      this.#edits += 1;
      if (target instanceof HTMLElement && !target.dataset.do) this.refresh();
    });
    this.body.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.files) this.#sendFile(target.files[0]);
      else if (target instanceof HTMLElement && target.dataset.do) this.#press(target);
    });
    // What was refused or tidied stays as typed for as long as its box has the focus.
    this.body.addEventListener("focusout", ({ target }) => {
      const box = target instanceof HTMLInputElement && target.dataset.do ? target : null;
      if (box?.type === "text" && box.value !== box.defaultValue) this.refresh();
    });
    this.body.addEventListener("keydown", async ({ key, target, repeat }) => {
      if (key !== "Enter" || repeat || !(target instanceof HTMLInputElement) || target.files)
        return;
      const row = target.closest(".kl-buttons");
      if (row || !target.closest(".kl-picker, .kl-declaration"))
        return row?.querySelector("button")?.click();
      await this.refresh(); // or what was typed last would not have chosen the power yet
      const [, use] = visible(this.body, "[name=power]:checked, .kl-go [type=submit]");
      use?.focus();
      use?.click();
    });
    this.body.addEventListener("dragstart", ({ target, dataTransfer }) => {
      const shown = this.#context();
      if (!(target instanceof HTMLLabelElement && target.control instanceof HTMLInputElement))
        return;
      shown.form.power = target.control.value;
      dataTransfer?.setData("text/plain", JSON.stringify({ type: ID, shown }));
    });
    // A list keeps the focus after a pick with the mouse, and the key that pauses would be lost.
    let pointed = false;
    for (const type of ["pointerdown", "keydown"])
      this.body.addEventListener(type, () => (pointed = type === "pointerdown"));
    this.body.addEventListener("change", ({ target }) => {
      if (pointed && target instanceof HTMLSelectElement) target.blur();
    });
    this.body.addEventListener("pointerleave", letGo);
  }

  refresh = serially(async () => {
    const edits = this.#edits;
    const reply = await this.send({ ...this.view, ...this.#context() });
    if (panels.get(this.view.do) !== this) return;
    if (reply.ok && !reply.html) {
      // The server has nothing to show, as when a question has been answered.
      panels.delete(this.view.do);
      if (this.rendered) await this.close({ animate: false });
    } else if (reply.ok) {
      const opening = !this.rendered;
      delete this.body.dataset.problem;
      morph(this.body, reply.html ?? "", edits === this.#edits);
      if (this.view.do === "powers") announce("reach", reply.reach ?? "");
      // Forcing an open window would also raise and restore it.
      await this.render({ force: opening, window: { title: reply.title } });
      if (opening) this.body.querySelector("nav :checked")?.scrollIntoView({ block: "nearest" });
    } else if (this.rendered) {
      this.body.dataset.problem = reply.error.message;
    } else {
      panels.delete(this.view.do);
      notify("warn", reply.error.message);
    }
  });

  /** @param {HTMLElement} control */
  async #press(control) {
    const closes = control.dataset.closes;
    if ((await press(control, this.#context(), this.send)) && closes) await this.close();
    else await this.refresh();
  }

  /** @param {File | undefined} file */
  async #sendFile(file) {
    /** @type {HTMLInputElement | null} */
    const chooser = this.body.querySelector("[type=file]");
    if (!file || !chooser) return;
    const [name, most] = [file.name, Number(chooser.dataset.most)];
    chooser.value = ""; // or choosing the same file again would be no change
    if (file.size > most) return notify("warn", say("tooLarge", { name, most: `${most / 1e6}` }));
    const reader = new FileReader();
    await new Promise((done) => {
      reader.addEventListener("loadend", done);
      reader.readAsDataURL(file);
    });
    const base64 = String(reader.result).split(",")[1] ?? "";
    const reply = await this.send({
      ...this.view,
      do: chooser.dataset.drop ?? "drop_file",
      args: { name, base64 },
    });
    if (!reply.ok) notify("warn", reply.error.message);
    await this.refresh();
  }

  #context() {
    /** @type {Record<string, string | boolean>} */
    const form = { ...this.view.form };
    for (const select of this.body.querySelectorAll("select")) form[select.name] = select.value;
    for (const { type, name, value, checked } of this.body.querySelectorAll("input")) {
      if (type !== "radio" || checked) form[name] = type === "checkbox" ? checked : value;
    }
    return { token: this.view.token, form, targets: targeted() };
  }

  /** @override */
  async _renderHTML() {
    return this.body;
  }

  /** @override @param {HTMLElement} body @param {HTMLElement} content */
  _replaceHTML(body, content) {
    if (body.parentElement === content) return;
    content.replaceChildren(body);
    // Left alone, the browser would leave the game to open the file.
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      this.#sendFile(event.dataTransfer.files[0]);
    });
  }

  /** @override @param {{animate?: boolean}} [options] */
  async close(options) {
    if (panels.get(this.view.do) === this) panels.delete(this.view.do);
    if (this.view.do === "powers") announce("reach", "");
    // This one opens by itself at every turn, so it comes back where the GM has put it.
    const { top, left } = this.position;
    if (this.rendered && this.view.do === "npc_turn") Object.assign(PLACES.npc_turn, { top, left });
    if (this.element?.matches(":focus-within") && this.#opener instanceof HTMLElement)
      this.#opener.focus();
    return super.close(options);
  }
}
