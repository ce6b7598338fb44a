/** Obsidian's window: a list of files, one editor, a side panel, a ribbon and a status bar. */

import type * as real from "obsidian";
import { enhance, setIcon, setTooltip } from "./dom";
import { EmbeddedEditor, MarkdownView } from "./editor";
import { Component, Events } from "./events";
import { Menu } from "./menu";
import { TFolder, type TFile, type Vault } from "./vault";

const FILES_LISTED = 1000;

export abstract class ItemView extends Component implements Pick<real.ItemView, "containerEl" | "contentEl"> {
  readonly containerEl = createDiv("workspace-leaf-content");
  readonly contentEl = this.containerEl.createDiv("view-content");
  readonly app: unknown;

  constructor(readonly leaf: WorkspaceLeaf) {
    super();
    this.app = leaf.app;
  }

  abstract getViewType(): string;
  abstract getDisplayText(): string;
  abstract getIcon(): string;
  async onOpen(): Promise<void> {}
  async onClose(): Promise<void> {}
}

/** Until it is first shown, a leaf holds a deferred view, and not the plugin's own. */
export class WorkspaceLeaf implements Pick<real.WorkspaceLeaf, "isDeferred" | "loadIfDeferred"> {
  view: ItemView | Pick<ItemView, "getViewType">;
  readonly element = createDiv("host-leaf");

  constructor(
    readonly app: unknown,
    private readonly type: string,
    private readonly views: Workspace["views"],
  ) {
    this.view = { getViewType: () => type };
  }

  get isDeferred(): boolean {
    return !(this.view instanceof ItemView);
  }

  async loadIfDeferred(): Promise<void> {
    const view = this.isDeferred && this.views.get(this.type)?.(this);
    if (!view) return;
    this.view = view;
    iconButton(this.element.createDiv("view-header"), view.getIcon(), view.getDisplayText());
    view.containerEl.dataset.type = this.type;
    this.element.append(view.containerEl);
    await view.onOpen();
  }

  /** The leaf keeps its place when its plugin is turned off. */
  async unload(): Promise<void> {
    const { view } = this;
    this.view = { getViewType: () => this.type };
    this.element.empty();
    if (!(view instanceof ItemView)) return;
    view.unload();
    await view.onClose();
  }
}

function iconButton(parent: HTMLElement, icon: string, title: string): HTMLElement {
  const button = parent.createDiv("clickable-icon");
  setIcon(button, icon);
  setTooltip(button, title);
  return button;
}

export class Workspace extends Events implements Pick<real.Workspace, "onLayoutReady"> {
  readonly views = new Map<string, (leaf: WorkspaceLeaf) => ItemView>();
  readonly leaves: WorkspaceLeaf[] = [];
  private readonly root = document.body.createDiv("workspace");
  private readonly ribbon = this.root.createDiv("workspace-ribbon");
  private readonly files = this.root.createDiv("host-files");
  private readonly main = this.root.createDiv("host-main");
  private readonly side = this.root.createDiv("host-side");
  readonly statusBar = document.body.createDiv("status-bar");
  private readonly editor: MarkdownView;
  private waiting: (() => unknown)[] | null = [];
  private listing?: number;

  constructor(
    private readonly app: unknown,
    private readonly vault: Vault,
  ) {
    super();
    this.editor = new MarkdownView(this.main, "Note", vault, this);
    const later = () => (this.listing ??= window.setTimeout(() => this.listFiles(), 50));
    for (const event of ["create", "delete", "rename"]) vault.on(event, later);
  }

  onLayoutReady(callback: () => unknown): void {
    if (this.waiting) this.waiting.push(callback);
    else callback();
  }

  layOut(): void {
    const waiting = this.waiting ?? [];
    this.waiting = null;
    for (const callback of waiting) callback();
  }

  getActiveFile(): TFile | null {
    return this.editor.file;
  }

  getLeavesOfType(type: string): { view: unknown }[] {
    return type === "markdown" ? [{ view: this.editor }] : this.leaves.filter(({ view }) => view.getViewType() === type);
  }

  getLeaf(): { openFile(file: TFile, state?: real.OpenViewState): Promise<void> } {
    return {
      openFile: async (file, state) => {
        await this.editor.open(file, state?.eState?.line as number | undefined);
        this.trigger("active-leaf-change");
        this.trigger("file-open", file);
        this.listFiles();
      },
    };
  }

  async ensureSideLeaf(type: string, _side?: string, { reveal = false } = {}): Promise<WorkspaceLeaf> {
    const leaf = this.leaves.find(({ view }) => view.getViewType() === type) ?? new WorkspaceLeaf(this.app, type, this.views);
    if (!this.leaves.includes(leaf)) {
      this.leaves.push(leaf);
      this.side.append(leaf.element);
    }
    if (reveal) await this.revealLeaf(leaf);
    return leaf;
  }

  revealLeaf(leaf: WorkspaceLeaf): Promise<void> {
    return leaf.loadIfDeferred();
  }

  /** The plugin's code goes on running in the main window. */
  moveLeafToPopout(leaf: WorkspaceLeaf): void {
    const win = window.open("", "", "width=700,height=900") as typeof window;
    enhance(win);
    for (const { href } of document.styleSheets) win.document.head.createEl("link", { attr: { rel: "stylesheet", href } });
    win.document.body.className = document.body.className;
    win.document.body.append(leaf.element);
    this.trigger("window-open", { win }, win);
  }

  /** A second editor for a note, as a Canvas card or a hover editor is. */
  async openCard(file: TFile): Promise<void> {
    await new EmbeddedEditor(this.main, "Card", this.vault, this).open(file);
  }

  addRibbonIcon(icon: string, title: string, callback: () => unknown): HTMLElement {
    const button = iconButton(this.ribbon, icon, title);
    button.onclick = callback;
    return button;
  }

  private listFiles(): void {
    this.listing = undefined;
    this.files.empty();
    const folderOf = (file: TFile) => file.path.slice(0, Math.max(file.path.lastIndexOf("/"), 0));
    const key = (file: TFile) => `${folderOf(file)}\0${file.basename}`;
    const files = this.vault.getMarkdownFiles().sort((a, b) => (key(a) < key(b) ? -1 : 1));
    let folder = "";
    for (const file of files.slice(0, FILES_LISTED)) {
      if (folderOf(file) !== folder) {
        folder = folderOf(file);
        this.addMenu(this.files.createDiv({ cls: "host-folder", text: folder }), this.vault.getFolderByPath(folder) ?? new TFolder(folder));
      }
      const attr = { "data-path": file.path };
      const row = this.files.createDiv({ cls: "host-file", text: file.basename, attr });
      row.toggleClass("is-active", file === this.editor.file);
      row.onclick = () => this.getLeaf().openFile(file);
      this.addMenu(row, file);
    }
    const more = files.length - FILES_LISTED;
    if (more > 0) this.files.createDiv({ cls: "host-folder", text: `${more} more are not listed` });
  }

  private addMenu(row: HTMLElement, file: TFile | TFolder): void {
    row.oncontextmenu = (event) => {
      const menu = new Menu();
      this.trigger("file-menu", menu, file, "file-explorer-context-menu");
      menu.showAtMouseEvent(event);
    };
  }
}
