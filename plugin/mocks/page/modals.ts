/** Obsidian's dialogs, and its list to choose from. */

import type * as real from "obsidian";

type Elements = "containerEl" | "modalEl" | "titleEl" | "contentEl";

/** The dialogs and menus that are open. Escape closes the last. */
export const open: { close(): void }[] = [];

export class Modal implements Pick<real.Modal, Elements | "open" | "close" | "onOpen" | "onClose"> {
  readonly containerEl = createDiv("modal-container");
  private readonly backdrop = this.containerEl.createDiv("modal-bg");
  readonly modalEl = this.containerEl.createDiv("modal");
  private readonly cross = this.modalEl.createDiv("modal-close-button");
  readonly titleEl = this.modalEl.createDiv("modal-header").createDiv("modal-title");
  readonly contentEl = this.modalEl.createDiv("modal-content");
  private cameFrom: HTMLElement | null = null;

  constructor(readonly app: unknown) {
    this.backdrop.onclick = this.cross.onclick = () => this.close();
  }

  setTitle(title: string): this {
    this.titleEl.setText(title);
    return this;
  }

  open(): void {
    this.cameFrom = activeDocument.activeElement as HTMLElement | null;
    open.push(this);
    activeDocument.body.append(this.containerEl);
    void this.onOpen();
    this.modalEl.querySelector<HTMLElement>("input, select, textarea, button")?.focus();
  }

  close(): void {
    if (!open.includes(this)) return;
    open.splice(open.indexOf(this), 1);
    this.containerEl.remove();
    this.cameFrom?.focus();
    this.onClose();
  }

  onOpen(): Promise<void> | void {}

  onClose(): void {}
}

export abstract class FuzzySuggestModal<T> extends Modal {
  emptyStateText = "No results found.";
  private readonly inputEl: HTMLInputElement;
  private readonly results: HTMLElement;
  private shown: T[] = [];
  private selected = 0;

  constructor(app: unknown) {
    super(app);
    this.modalEl.empty();
    this.modalEl.className = "prompt";
    this.inputEl = this.modalEl.createEl("input", { cls: "prompt-input", type: "text" });
    this.results = this.modalEl.createDiv("prompt-results");
    this.inputEl.oninput = () => this.list(0);
    this.inputEl.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) this.list((this.selected + step + this.shown.length) % this.shown.length);
      if (event.key === "Enter") this.choose(this.shown[this.selected], event);
    };
  }

  abstract getItems(): T[];
  abstract getItemText(item: T): string;
  abstract onChooseItem(item: T): void;

  setPlaceholder(text: string): void {
    this.inputEl.placeholder = text;
  }

  override onOpen(): void {
    this.list(0);
  }

  private list(selected: number): void {
    const words = this.inputEl.value.toLowerCase().split(" ");
    const fits = (item: T) => words.every((w) => this.getItemText(item).toLowerCase().includes(w));
    this.shown = this.getItems().filter(fits).slice(0, 100);
    this.selected = selected;
    this.results.empty();
    this.shown.forEach((item, at) => {
      const row = this.results.createDiv({ cls: "suggestion-item", text: this.getItemText(item) });
      row.toggleClass("is-selected", at === selected);
      row.onclick = (event) => this.choose(item, event);
    });
    if (!this.shown.length) {
      this.results.createDiv({ cls: "suggestion-empty", text: this.emptyStateText });
    }
  }

  private choose(item: T | undefined, event: Event): void {
    event.preventDefault();
    if (item === undefined) return;
    this.close();
    this.onChooseItem(item);
  }
}
