import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".*/", "static/runtime/", "build/", "dist/", "examples/*/site/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
];
