import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 120] } },
  { files: ["resources/{web,export}/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["resources/bots/*.js"], languageOptions: { globals: globals.node } },
];
