// Foundry's own settings: who may do what, and the theme.

import { settings } from "./settings.js";

const PREFERS_LIGHT = matchMedia("(prefers-color-scheme: light)");

export function registerCoreSettings() {
  settings.register("core", "permissions", { scope: "world", default: {} });
  settings.register("core", "language", { scope: "client", default: "en" });
  // In Foundry both start empty, which follows the browser.
  const colorScheme = { applications: "dark", interface: "dark" };
  settings.register("core", "uiConfig", { default: { colorScheme }, onChange: applyTheme });
  PREFERS_LIGHT.addEventListener("change", applyTheme);
  applyTheme();
}

/** The theme of windows is a class of the body. The chat log stays light in either. */
function applyTheme() {
  const chosen = settings.get("core", "uiConfig")?.colorScheme?.applications;
  const light = chosen ? chosen === "light" : PREFERS_LIGHT.matches;
  document.body.classList.toggle("theme-light", light);
  document.body.classList.toggle("theme-dark", !light);
}
