import js from "@eslint/js";
import globals from "globals";

const foundry = [
  "Actor",
  "ChatMessage",
  "Combat",
  "Macro",
  "Scene",
  "CONFIG",
  "Hooks",
  "canvas",
  "foundry",
  "fromUuidSync",
  "game",
  "io",
  "ui",
];

export default [
  { ignores: [".venv", ".runtime", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" },
  },
  {
    files: ["foundry-module/**"],
    languageOptions: { globals: Object.fromEntries(foundry.map((name) => [name, "readonly"])) },
  },
];
