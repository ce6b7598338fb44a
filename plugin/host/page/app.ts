/** The app, its command palette, and the class that a plugin extends. */

import type * as real from "obsidian";
import { Component } from "./events";
import { FuzzySuggestModal } from "./modals";
import { MetadataCache, Vault, type TFile } from "./vault";
import { Workspace, type ItemView } from "./workspace";

export class App implements Pick<real.App, "loadLocalStorage" | "saveLocalStorage"> {
  readonly metadataCache = new MetadataCache();
  readonly vault: Vault;
  readonly workspace: Workspace;
  readonly fileManager = { trashFile: (file: TFile) => this.vault.trash(file) };
  readonly commands: real.Command[] = [];

  constructor(name: string) {
    this.vault = new Vault(name, this.metadataCache);
    this.workspace = new Workspace(this, this.vault);
  }

  loadLocalStorage(key: string): unknown {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  }

  saveLocalStorage(key: string, data: unknown): void {
    localStorage.setItem(key, JSON.stringify(data));
  }
}

export class Palette extends FuzzySuggestModal<real.Command> {
  constructor(private readonly commands: real.Command[]) {
    super(undefined);
    this.setPlaceholder("Select a command...");
  }

  getItems(): real.Command[] {
    return this.commands.filter((command) => command.checkCallback?.(true) ?? !!command.callback);
  }

  getItemText(command: real.Command): string {
    return command.name;
  }

  onChooseItem(command: real.Command): void {
    if (command.checkCallback) command.checkCallback(false);
    else command.callback?.();
  }
}

export class Plugin extends Component implements Pick<real.Plugin, "addCommand" | "manifest"> {
  constructor(
    readonly app: App,
    readonly manifest: real.PluginManifest,
  ) {
    super();
  }

  onUserEnable(): void {}

  addCommand(command: real.Command): real.Command {
    this.app.commands.push({ ...command, name: `${this.manifest.name}: ${command.name}` });
    return command;
  }

  addRibbonIcon(icon: string, title: string, callback: () => unknown): HTMLElement {
    return this.app.workspace.addRibbonIcon(icon, title, callback);
  }

  addStatusBarItem(): HTMLElement {
    return this.app.workspace.statusBar.createDiv("status-bar-item");
  }

  registerView(type: string, create: (leaf: { app: unknown }) => ItemView): void {
    this.app.workspace.views.set(type, create);
  }
}
