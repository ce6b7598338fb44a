/** Loads the built main.js as Obsidian does: as CommonJS, with `obsidian` its only import. */

import type * as real from "obsidian";
import { setIcon, setTooltip } from "./dom";
import { base64ToArrayBuffer } from "./adapter";
import { App, Palette, Plugin } from "./app";
import * as controls from "./controls";
import { MarkdownView } from "./editor";
import { Events } from "./events";
import * as modals from "./modals";
import { parseFrontMatterAliases, TFile } from "./vault";
import { ItemView } from "./workspace";

/** Each name must be one that the official typings export. */
const obsidian = {
  ...controls,
  ...modals,
  ...{ Events, ItemView, MarkdownView, Plugin, TFile },
  ...{ base64ToArrayBuffer, parseFrontMatterAliases, setIcon, setTooltip },
  Keymap: { isModEvent: (event: MouseEvent) => (event.ctrlKey || event.metaKey) && "tab" },
} satisfies Partial<Record<keyof typeof real, unknown>>;

type Wrapped = (require: (name: string) => unknown, module: object, exports: object) => void;

function setTheme(dark: boolean): void {
  document.body.className = dark ? "theme-dark" : "theme-light";
}

async function loadPlugin(app: App): Promise<Plugin> {
  const manifest = (await (await fetch("manifest.json")).json()) as real.PluginManifest;
  const code = await (await fetch("main.js")).text();
  const start = performance.now();
  const module = { exports: {} as { default: typeof Plugin } };
  const run = (0, eval)(`(function (require, module, exports) {${code}\n})`) as Wrapped;
  run((name: string) => ({ obsidian })[name], module, module.exports);
  const plugin = new module.exports.default(app, manifest);
  await plugin.onload();
  app.workspace.layOut();
  performance.measure("plugin loads", { start });
  return plugin;
}

async function start(): Promise<void> {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  setTheme(dark.matches);
  dark.onchange = () => setTheme(dark.matches);
  const app = new App(await (await fetch("name")).text());
  const openPalette = () => new Palette(app.commands).open();
  app.workspace.addRibbonIcon("terminal", "Open command palette", openPalette);
  app.workspace.addRibbonIcon("sun-moon", "Switch between light and dark", () =>
    setTheme(document.body.className === "theme-light"),
  );
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    openPalette();
  });
  await app.vault.load();
  if (location.hash === "#bare") {
    // The benchmark first measures the page without the plugin, to tell what the plugin adds.
    document.body.dataset.ready = "";
    await new Promise((resolve) => addEventListener("hashchange", resolve));
  }
  (await loadPlugin(app)).onUserEnable();
  document.body.dataset.ready = "";
}

void start();
