import js from "@eslint/js";
import globals from "globals";

const markupFromText = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment"];

export default [
  { ignores: ["public/", "index/", "content/", "**/testdata/"] },
  js.configs.recommended,
  {
    files: ["templates/**/*.js", "internal/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupFromText.map((property) => ({ property, message: "Entries come from strangers: build nodes, not markup." })),
      ],
    },
  },
];
