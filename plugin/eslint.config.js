import { defineConfig } from "eslint/config";
import obsidianmd from "eslint-plugin-obsidianmd";
import typescript from "typescript-eslint";

export default defineConfig([
  { ignores: ["build", "eslint.config.js"] },
  { files: ["src/**"], extends: [obsidianmd.configs.recommended] },
  // These play Obsidian's part, or run in node, so the rules for plugins don't fit them.
  { files: ["{mocks,scripts,tests}/**/*.ts"], extends: [typescript.configs.recommendedTypeChecked] },
  { files: ["**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
]);
