import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["src/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
