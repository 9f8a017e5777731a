// At the root so that it reaches the Node scripts too. Run by `npm run check` in web-client/.
import { createRequire } from "node:module";

const require = createRequire(new URL("web-client/", import.meta.url));
const js = require("@eslint/js");
const { defineConfig, globalIgnores } = require("eslint/config");
const globals = require("globals");
const typescript = require("typescript-eslint");

export default defineConfig(
  globalIgnores(["target", "web-client/{dist,test-results,src/sdk/gen}"]),
  {
    files: ["{bench,tools}/**/*.mjs"],
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.node },
  },
  {
    files: ["web-client/**/*.{ts,tsx}"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["web-client/src/sdk/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["**/game/**", "pixi.js", "preact", "@preact/*"] }] },
  },
  {
    files: ["web-client/src/game/**"],
    rules: { "no-restricted-imports": ["error", { patterns: ["**/sdk/*"] }] },
  },
);
