// "Configure Settings", with the buttons that modules register there.

import { ApplicationV2 } from "../foundry/application.js";
import { i18n } from "../foundry/i18n.js";
import { me } from "../foundry/session.js";
import { settings } from "../foundry/settings.js";
import { button, byId, h } from "./dom.js";

export function offerSettings() {
  const menus = [...settings.menus.values()].filter((menu) => me().isGM || !menu.restricted);
  if (!menus.length) return;

  class SettingsConfig extends ApplicationV2 {
    /** @override */
    static DEFAULT_OPTIONS = {
      id: "settings-config",
      window: { title: "Game Settings", contentClasses: ["standard-form"] },
      position: { width: 480 },
    };

    /** @override */
    async _renderHTML() {
      return menus.map(({ name, label, hint, type }) =>
        h(
          "div.form-group",
          {},
          h("label", {}, i18n.localize(name)),
          button(i18n.localize(label), () => new type().render(true)),
          h("p.hint", {}, i18n.localize(hint ?? "")),
        ),
      );
    }

    /** @override @param {any} groups @param {HTMLElement} content */
    _replaceHTML(groups, content) {
      content.replaceChildren(...groups);
    }
  }
  const config = new SettingsConfig();
  byId("players").prepend(
    button("Settings", () => config.render({ force: true }), { id: "settings" }),
  );
}
