// "Configure Settings", with the theme and the buttons that modules register there.

import { ApplicationV2 } from "../foundry/application.js";
import { i18n } from "../foundry/i18n.js";
import { me } from "../foundry/session.js";
import { settings } from "../foundry/settings.js";
import { unimplemented } from "../foundry/strict.js";
import { button, byId, h } from "./dom.js";

export function offerSettings() {
  const menus = [...settings.menus.values()].filter((menu) => me().isGM || !menu.restricted);

  class SettingsConfig extends ApplicationV2 {
    /** @override */
    static DEFAULT_OPTIONS = {
      id: "settings-config",
      window: { title: "Game Settings", contentClasses: ["standard-form"] },
      position: { width: 480 },
    };

    /** @override */
    async _renderHTML() {
      const groups = menus.map(({ name, label, hint, type }) =>
        h(
          "div.form-group",
          {},
          h("label", {}, i18n.localize(name)),
          button(i18n.localize(label), () => new type().render(true)),
          h("p.hint", {}, i18n.localize(hint ?? "")),
        ),
      );
      const offered = [...settings.settings.values()].filter((setting) => setting.config);
      return [themePicker(), ...offered.map(tickBox), ...groups];
    }

    /** @override @param {any} result @param {HTMLElement} content */
    _replaceHTML(result, content) {
      content.replaceChildren(...result);
    }
  }
  const config = new SettingsConfig();
  byId("players").prepend(
    button("Settings", () => config.render({ force: true }), { id: "settings" }),
  );
}

/** @param {import("../foundry/utils.js").Data} setting */
function tickBox({ namespace, key, name, hint, type }) {
  if (type !== Boolean) throw unimplemented("a control for a setting that is not a Boolean");
  const [id, checked] = [`${namespace}.${key}`, settings.get(namespace, key)];
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    settings.set(namespace, key, target.checked);
  return h(
    "div.form-group",
    {},
    h("label", { for: id }, i18n.localize(name)),
    h("div.form-fields", {}, h("input", { type: "checkbox", id, checked, onchange })),
    h("p.hint", {}, i18n.localize(hint ?? "")),
  );
}

function themePicker() {
  const { colorScheme } = settings.get("core", "uiConfig");
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    settings.set("core", "uiConfig", {
      colorScheme: { ...colorScheme, applications: target.value },
    });
  const options = Object.entries({ "": "As the browser", dark: "Dark", light: "Light" }).map(
    ([value, name]) => h("option", { value, selected: value === colorScheme.applications }, name),
  );
  return h(
    "div.form-group",
    {},
    h("label", { for: "theme" }, "Theme of windows"),
    h("div.form-fields", {}, h("select", { id: "theme", onchange }, ...options)),
  );
}
