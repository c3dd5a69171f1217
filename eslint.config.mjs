import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "jev-results/", "**/node_modules/", "**/.venv/", "benches/conformance/out/"] },
  js.configs.recommended,
  { files: ["tasks/**/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["{src,tasks,tests}/**/*.{js,mjs}"], languageOptions: { globals: globals.browser } },
  { files: ["benches/**/*.{js,mjs}", "packaging/*.{cjs,mjs}", "*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["benches/{conformance/pages,apps/crm/client}/**/*.{js,jsx}"],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
  },
  // ESLint 9 does not see that a tag uses a component.
  {
    files: ["**/*.jsx"],
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]", argsIgnorePattern: "^[A-Z]" }] },
  },
];
