/** Loads the built main.js as Obsidian does: as CommonJS, with `obsidian` its only import. */

import type * as real from "obsidian";
import { setIcon, setTooltip } from "./dom";
import { base64ToArrayBuffer } from "./adapter";
import { App, Palette, Plugin } from "./app";
import * as controls from "./controls";
import { MarkdownView } from "./editor";
import { Component, debounce, Events } from "./events";
import { Menu } from "./menu";
import { FuzzySuggestModal, Modal, open } from "./modals";
import { parseFrontMatterAliases, TAbstractFile, TFile, TFolder } from "./vault";
import { ItemView } from "./workspace";

/** `?phone` has the layout and the `Platform` of an iPhone. `?deferred` opens with the panel's tab out of sight. */
const options = new URLSearchParams(location.search);
const isPhone = options.has("phone");

/** What a test can reach, as `window.host`. */
export interface Reach {
  app: App;
  turnOn(): Promise<void>;
  turnOff(): void;
}

/** Each name must be one that the official typings export. */
const obsidian = {
  ...controls,
  ...{ Component, Events, FuzzySuggestModal, ItemView, MarkdownView, Menu, Modal, Plugin, TAbstractFile, TFile, TFolder },
  ...{ base64ToArrayBuffer, debounce, parseFrontMatterAliases, setIcon, setTooltip },
  Platform: { isDesktop: !isPhone, isDesktopApp: !isPhone, isMobile: isPhone, isPhone, isIosApp: isPhone },
  Keymap: { isModEvent: (event: MouseEvent) => (event.ctrlKey || event.metaKey) && "tab" },
} satisfies Partial<Record<keyof typeof real, unknown>>;

type Wrapped = (require: (name: string) => unknown, module: object, exports: object) => void;

function setTheme(dark: boolean): void {
  document.body.className = `theme-${dark ? "dark" : "light"}${isPhone ? " is-mobile is-phone" : ""}`;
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
  const openPalette = () => new Palette([...app.commands.values()]).open();
  app.workspace.addRibbonIcon("terminal", "Open command palette", openPalette);
  app.workspace.addRibbonIcon("sun-moon", "Switch between light and dark", () =>
    setTheme(document.body.hasClass("theme-light")),
  );
  const press = (event: KeyboardEvent) => {
    if (event.key === "Escape") open.at(-1)?.close();
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    openPalette();
  };
  addEventListener("keydown", press);
  app.workspace.on("window-open", (_: unknown, win: Window) => win.addEventListener("keydown", press));
  await app.vault.load();
  if (location.hash === "#bare") {
    // The benchmark first measures the page without the plugin, to tell what the plugin adds.
    document.body.dataset.ready = "";
    await new Promise((resolve) => addEventListener("hashchange", resolve));
  }
  let plugin = await loadPlugin(app);
  if (options.has("deferred")) await app.workspace.ensureSideLeaf(plugin.manifest.id);
  else plugin.onUserEnable();
  const host: Reach = { app, turnOn: async () => (plugin = await loadPlugin(app)).onUserEnable(), turnOff: () => plugin.unload() };
  Object.assign(window, { host });
  document.body.dataset.ready = "";
}

void start();
