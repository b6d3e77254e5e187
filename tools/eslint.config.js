import js from "@eslint/js";
import globals from "globals";

const MARKUP = /^(innerHTML|outerHTML|insertAdjacentHTML)$/;

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tools/**", "editors/**"], languageOptions: { globals: globals.node } },
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-restricted-syntax": ["error", { selector: `Identifier[name=${MARKUP}]`, message: "Text from files must stay text." }],
    },
  },
];
