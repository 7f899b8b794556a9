import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build", "**/dist", "**/generated"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: ["describe", "suite", "test"] }] },
      ],
    },
  },
  { files: ["**/*.js"], extends: [typescript.configs.disableTypeChecked], languageOptions: { globals: globals.node } },
  {
    files: ["bindings/js/hosts/*/**/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.jest } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
);
