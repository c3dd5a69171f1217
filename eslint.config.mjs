import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "jev-results/", "**/node_modules/"] },
  js.configs.recommended,
  { files: ["tasks/**/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["{src,tasks,tests}/**/*.{js,mjs}"], languageOptions: { globals: globals.browser } },
  { files: ["benches/**/*.{js,mjs}", "*.mjs"], languageOptions: { globals: globals.node } },
];
