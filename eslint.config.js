import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Build nodes with dom.js, so that text stays text." },
      ],
    },
  },
  { files: ["**/service-worker.js"], languageOptions: { sourceType: "script" } },
  { files: ["tests/**", "scripts/**"], languageOptions: { globals: globals.node } },
];
