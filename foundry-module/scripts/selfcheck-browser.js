/** Checks of Foundry's interface, its globals and its socket. */

import { ID, notify, say } from "./common.js";
import { readLink } from "./connection.js";
import { tokenAt } from "./documents.js";
import { openPanel, refreshPanels } from "./panel.js";
import { IN_PLAY, witnessed } from "./selfcheck-menu.js";
import { listen, need, same, scratch, storedSetting, until } from "./selfcheck-trial.js";

/** @param {string} selector */
const find = (selector) => document.querySelector(selector);
/** @param {Element | null} place @param {DataTransfer} dataTransfer */
const drop = (place, dataTransfer) =>
  place?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));

/** @type {Record<string, import("./selfcheck-trial.js").Check>} */
export const BROWSER_CHECKS = {
  async globals() {
    const now = game.time.worldTime;
    same("game.time.set", await game.time.set(now), now);
    const values = [game.world.id, game.system.id, game.time.worldTime, game.paused, io];
    const types = values.map((value) => typeof value);
    same("world, system, time, paused, io", types.join(), "string,string,number,boolean,function");
    same("game.release.generation", game.release.generation, parseInt(game.version));
    same("user.viewedScene", game.users.get(game.user.id)?.viewedScene, canvas.scene?.id ?? null);
    if (canvas.scene) same("canvas.scene.uuid", canvas.scene.uuid, `Scene.${canvas.scene.id}`);
    same("game.combat", game.combat?.documentName ?? "Combat", "Combat");
    if (game.combat) same("game.combat.started", typeof game.combat.started, "boolean");
    same("randomID", /^[a-z\d]{16}$/i.test(foundry.utils.randomID()), true);
    same("getProperty", foundry.utils.getProperty({ a: { b: 2 } }, "a.b"), 2);
    same("hasProperty", foundry.utils.hasProperty({ a: { b: 0 } }, "a.b"), true);
    same("Map.groupBy", Map.groupBy([1, 2, 3], (n) => n % 2).get(1), [1, 3]);
    same("i18n", [game.i18n.has("KYBERLINK.own"), typeof game.i18n.translations], [true, "object"]);
    same("i18n.format", /§/.test(game.i18n.format("KYBERLINK.indicator", { state: "§" })), true);
  },

  async windows() {
    const part = (selector = "") => find(`#${ID}-probe ${selector}`);
    let title = "";
    for (title of ["1", "2"]) {
      const open = await openPanel({ do: "probe" }, async () => ({ ok: true, title, html: title }));
      same("rendered, window.title", [open, part(".window-title")?.textContent], [true, title]);
    }
    const { x, y, width } = need(part(), "earlier").getBoundingClientRect();
    const onTop = document.elementsFromPoint(x + 9, y + 9).find((e) => e.matches(".kl-panel"));
    same("position, classes, bringToFront", [width, onTop === part()], [400, true]);
    part(":focus")?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    await until("focus, data-action=close", () => !part());
  },

  async files() {
    /** @type {object | undefined} */
    let received;
    let html = '<input type="file" data-most="9">';
    await openPanel({ do: "files" }, async ({ args }) => ((received ??= args), { ok: true, html }));
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array([0, 255, 233])], "é.json"));
    drop(find(`#${ID}-files input`), dataTransfer);
    html = ""; // which closes the window
    await until("drop", () => received).finally(refreshPanels);
    same("FileReader", received, { name: "é.json", base64: "AP/p" });
  },

  async notices() {
    notify("info", say("check.notice"));
    const shown = () => find("#notifications")?.textContent?.includes(say("check.notice"));
    await until("ui.notifications", shown);
    same("warn, error", [ui.notifications.warn, ui.notifications.error].every(Boolean), true);
  },

  async players() {
    const old = find(".kl-indicator");
    await ui.players.render();
    await until("renderPlayers", () => ![old, null].includes(find(".kl-indicator")));
    same(".kl-indicator", document.querySelectorAll(".kl-indicator").length, 1);
  },

  key() {
    same("SHIFT", foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS.SHIFT, "Shift");
    const { key: code, modifiers } = need(game.keybindings.get(ID, "questions")[0], "noKey");
    const held = ["Shift", "Control", "Alt"].map((name) => `${modifiers}`.includes(name));
    const key = { code, shiftKey: held[0], ctrlKey: held[1], altKey: held[2], cancelable: true };
    const ignored = dispatchEvent(new KeyboardEvent("keydown", key));
    dispatchEvent(new KeyboardEvent("keyup", key));
    same("game.keybindings.register", ignored, false);
  },

  async tool() {
    const tool = ui.controls.controls.tokens.tools[ID];
    same("getSceneControlButtons", tool?.button, true);
    const [{ onChange }, button] = [tool, need(find(`[data-tool=${ID}]`), "noTool")];
    let pressed = false;
    tool.onChange = () => void (pressed = true);
    button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await until("onChange", () => pressed).finally(() => (tool.onChange = onChange));
  },

  async macro() {
    const command = `return typeof game.modules.get("${ID}").api.use`;
    const macro = /** @type {any} */ (await Macro.create(scratch({ type: "script", command })));
    const allowed = [game.user.can("MACRO_SCRIPT"), game.macros.get(macro.id)?.isAuthor];
    same("can, isAuthor, locked", [...allowed, typeof ui.hotbar.locked], [true, true, "boolean"]);
    same("execute", await macro.execute(), "function");
    for (const put of game.user.hotbar[50] ? [] : [macro, null]) {
      await game.user.assignHotbarMacro(put, 50);
      same("user.hotbar", game.user.hotbar[50], put?.id);
    }
  },

  async hotbar() {
    const [slot, dataTransfer] = [need(find("#hotbar [data-slot]"), "noSlot"), new DataTransfer()];
    let dropped = "";
    listen("hotbarDrop", (_, { type }, at) => type !== "probe" || ((dropped = `${at}`), false));
    dataTransfer.setData("text/plain", JSON.stringify({ type: "probe" }));
    drop(slot, dataTransfer);
    same("hotbarDrop", await until("hotbarDrop", () => dropped), slot.getAttribute("data-slot"));
  },

  async hud() {
    const token = need(canvas.tokens?.controlled[0], "noSelection");
    const hud = /** @type {any} */ (canvas.tokens).hud;
    let bound = false;
    listen("renderTokenHUD", ({ object }) => void (bound = object === token));
    await hud.bind(token);
    const shown = () => bound && find(".col.right .kl-force")?.checkVisibility();
    await until("renderTokenHUD", shown).finally(() => hud.close());
  },

  targets() {
    const { document: token } = need([...game.user.targets][0], "noTarget");
    same("user.targets", tokenAt(token.uuid) === token, true);
  },

  secret() {
    need(readLink(game.settings.get(ID, "link")), "unpaired");
    const here = localStorage.getItem(`${ID}.link`)?.includes("key=");
    same("localStorage, world", [here, Boolean(storedSetting(`${ID}.link`))], [true, false]);
  },

  async relay() {
    const other = game.users.find((user) => user.active && !user.isSelf);
    const { id } = need(other, "alone");
    /** @type {number[]} */
    const answered = [];
    /** @param {any} message @param {string} sender */
    const hear = (message, sender) =>
      void (message?.type === "pong" && sender === id && answered.push(message.n));
    game.socket.on(`module.${ID}`, hear);
    // The first is for somebody else, and the last for everyone.
    game.socket.emit(`module.${ID}`, { type: "ping", n: 1 }, { recipients: [game.user.id] });
    game.socket.emit(`module.${ID}`, { type: "ping", n: 2 }, { recipients: [id] });
    game.socket.emit(`module.${ID}`, { type: "ping", n: 3 });
    const last = until("game.socket", () => answered.includes(3));
    await last.finally(() => game.socket.off(`module.${ID}`, hear));
    same("recipients", [...new Set(answered)], [2, 3]);
  },

  live() {
    if (canvas.scene) same("canvasReady", witnessed.has("canvasReady"), true);
    if (game.user.targets.size) same("targetToken", witnessed.has("targetToken"), true);
    for (const hook of ["targetToken", "hoverToken", "userConnected"])
      if (witnessed.has(hook)) same(hook, typeof witnessed.get(hook), "boolean");
    const names = IN_PLAY.filter((hook) => !witnessed.has(hook)).join(", ");
    need(!names, "live", { names });
  },

  drawn: () => need(false, "drawn"),
};
