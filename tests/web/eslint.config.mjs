import { createRequire } from "node:module";

const require = createRequire(new URL("../../third_party/env/web-tools/", import.meta.url));
const globals = require("globals");

export default [
  require("@eslint/js").configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
