import js from "@eslint/js";
import globals from "globals";

// Paths are relative to the repository's root, where make runs the linter.
export default [
  { ignores: ["**/*.min.js", "**/testdata/", ".cache/", "tools/"] },
  {
    files: ["views/static/*.js", "internal/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "smart"],
      "no-implicit-globals": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // The server joins these into one function, with a block for each.
    files: ["internal/replay/script/*.js"],
    languageOptions: { sourceType: "module", globals: { wa: "readonly" } },
  },
  {
    // These too.
    files: ["internal/crawl/browser/script/*.js"],
    languageOptions: { sourceType: "module", globals: { crawler: "readonly" } },
  },
];
