import { defineConfig } from "eslint/config";
import obsidianmd from "eslint-plugin-obsidianmd";
import typescript from "typescript-eslint";

// It is run from the root, where Obsidian's rules look for manifest.json.
export default defineConfig([
  { ignores: ["plugin/build", "plugin/eslint.config.js"] },
  { files: ["plugin/src/**"], extends: [obsidianmd.configs.recommended] },
  // These play Obsidian's part, or run in node, so the rules for plugins don't fit them.
  { files: ["plugin/{mocks,scripts,tests}/**/*.ts"], extends: [typescript.configs.recommendedTypeChecked] },
  { files: ["**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
]);
