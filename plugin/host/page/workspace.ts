/** Obsidian's window: a list of files, one editor, a side panel, a ribbon and a status bar. */

import type * as real from "obsidian";
import { setIcon, setTooltip } from "./dom";
import { MarkdownView } from "./editor";
import { Component, Events } from "./events";
import { Menu } from "./menu";
import { TFolder, type TFile, type Vault } from "./vault";

const FILES_LISTED = 1000;

export abstract class ItemView extends Component implements Pick<real.ItemView, "contentEl"> {
  readonly contentEl = createDiv("view-content");
  readonly app: unknown;

  constructor(leaf: { app: unknown }) {
    super();
    this.app = leaf.app;
  }

  abstract getViewType(): string;
  abstract getDisplayText(): string;
  abstract getIcon(): string;
  async onOpen(): Promise<void> {}
}

export class Workspace extends Events implements Pick<real.Workspace, "onLayoutReady"> {
  readonly views = new Map<string, (leaf: { app: unknown }) => ItemView>();
  private readonly root = document.body.createDiv("workspace");
  private readonly ribbon = this.root.createDiv("workspace-ribbon");
  private readonly files = this.root.createDiv("host-files");
  private readonly main = this.root.createDiv("host-main");
  private readonly side = this.root.createDiv("host-side");
  readonly statusBar = document.body.createDiv("status-bar");
  private readonly editor: MarkdownView;
  private panel?: ItemView;
  private waiting: (() => unknown)[] | null = [];
  private listing?: number;

  constructor(
    private readonly app: unknown,
    private readonly vault: Vault,
  ) {
    super();
    this.editor = new MarkdownView(this.main, vault, () =>
      this.trigger("editor-change", undefined, this.editor),
    );
    const later = () => (this.listing ??= window.setTimeout(() => this.listFiles(), 50));
    for (const event of ["create", "delete"]) vault.on(event, later);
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
    const view = type === "markdown" ? this.editor : this.panel?.getViewType() === type && this.panel;
    return view ? [{ view }] : [];
  }

  getLeaf(): { openFile(file: TFile, state?: real.OpenViewState): Promise<void> } {
    return {
      openFile: async (file, state) => {
        await this.editor.open(file, state?.eState?.line as number | undefined);
        this.listFiles();
      },
    };
  }

  async ensureSideLeaf(type: string): Promise<void> {
    const view = this.panel ? undefined : this.views.get(type)?.({ app: this.app });
    if (!view) return;
    this.panel = view;
    this.iconButton(this.side.createDiv("view-header"), view.getIcon(), view.getDisplayText());
    const leaf = this.side.createDiv({ cls: "workspace-leaf-content", attr: { "data-type": type } });
    leaf.append(view.contentEl);
    await view.onOpen();
  }

  addRibbonIcon(icon: string, title: string, callback: () => unknown): HTMLElement {
    const button = this.iconButton(this.ribbon, icon, title);
    button.onclick = callback;
    return button;
  }

  private iconButton(parent: HTMLElement, icon: string, title: string): HTMLElement {
    const button = parent.createDiv("clickable-icon");
    setIcon(button, icon);
    setTooltip(button, title);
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
        this.addMenu(this.files.createDiv({ cls: "host-folder", text: folder }), new TFolder(folder));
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
