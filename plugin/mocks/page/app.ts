/** The app, its command palette, and the class that a plugin extends. */

import type * as real from "obsidian";
import { Component } from "./events";
import { FuzzySuggestModal } from "./modals";
import { FileManager, MetadataCache, Vault } from "./vault";
import { Workspace, type ItemView, type WorkspaceLeaf } from "./workspace";

export class App implements Pick<real.App, "loadLocalStorage" | "saveLocalStorage"> {
  readonly metadataCache = new MetadataCache();
  readonly vault: Vault;
  readonly workspace: Workspace;
  readonly fileManager: FileManager;
  readonly commands = new Map<string, real.Command>();

  constructor(name: string) {
    this.vault = new Vault(name, this.metadataCache);
    this.fileManager = new FileManager(this.vault);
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

  async loadData(): Promise<unknown> {
    return JSON.parse(await this.app.vault.adapter.read(`${this.folder}/data.json`).catch(() => "null")) as unknown;
  }

  async saveData(data: unknown): Promise<void> {
    await this.app.vault.adapter.mkdir(this.folder);
    await this.app.vault.adapter.write(`${this.folder}/data.json`, JSON.stringify(data, null, 2));
  }

  addCommand(command: real.Command): real.Command {
    this.app.commands.set(command.id, { ...command, name: `${this.manifest.name}: ${command.name}` });
    this.register(() => this.removeCommand(command.id));
    return command;
  }

  removeCommand(id: string): void {
    this.app.commands.delete(id);
  }

  addRibbonIcon(icon: string, title: string, callback: () => unknown): HTMLElement {
    return this.own(this.app.workspace.addRibbonIcon(icon, title, callback));
  }

  addStatusBarItem(): HTMLElement {
    return this.own(this.app.workspace.statusBar.createDiv("status-bar-item"));
  }

  registerView(type: string, create: (leaf: WorkspaceLeaf) => ItemView): void {
    const { views, leaves } = this.app.workspace;
    views.set(type, create);
    this.register(() => views.delete(type) && leaves.map((leaf) => leaf.view.getViewType() === type && leaf.unload()));
  }

  private get folder(): string {
    return `${this.app.vault.configDir}/plugins/${this.manifest.id}`;
  }

  private own(element: HTMLElement): HTMLElement {
    this.register(() => element.remove());
    return element;
  }
}
