/** Obsidian's form controls, with the elements and classes that themes know them by. */

import type * as real from "obsidian";
import { setIcon, setTooltip } from "./dom";

export class ButtonComponent implements Pick<real.ButtonComponent, "buttonEl"> {
  readonly buttonEl: HTMLButtonElement;

  constructor(parent: HTMLElement) {
    this.buttonEl = parent.createEl("button");
  }

  setButtonText(text: string): this {
    this.buttonEl.setText(text);
    return this;
  }

  setCta(): this {
    this.buttonEl.addClass("mod-cta");
    return this;
  }

  setIcon(icon: string): this {
    setIcon(this.buttonEl, icon);
    return this;
  }

  setTooltip(tooltip: string): this {
    setTooltip(this.buttonEl, tooltip);
    return this;
  }

  setWarning(): this {
    this.buttonEl.addClass("mod-warning");
    return this;
  }

  setDisabled(disabled: boolean): this {
    this.buttonEl.disabled = disabled;
    return this;
  }

  onClick(callback: (event: MouseEvent) => unknown): this {
    this.buttonEl.addEventListener("click", callback);
    return this;
  }
}

class Input<E extends HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement> {
  constructor(readonly inputEl: E) {}

  getValue(): string {
    return this.inputEl.value;
  }

  setValue(value: string): this {
    this.inputEl.value = value;
    return this;
  }

  setPlaceholder(text: string): this {
    this.inputEl.setAttribute("placeholder", text);
    return this;
  }

  onChange(callback: (value: string) => unknown): this {
    this.inputEl.addEventListener("input", () => callback(this.getValue()));
    return this;
  }
}

export class TextComponent extends Input<HTMLInputElement> {
  constructor(parent: HTMLElement) {
    super(parent.createEl("input", { type: "text", attr: { spellcheck: false } }));
  }
}

export class SearchComponent extends Input<HTMLInputElement> {
  constructor(parent: HTMLElement) {
    super(parent.createDiv("search-input-container").createEl("input", { type: "search", attr: { spellcheck: false } }));
  }
}

/** As in Obsidian, it is the label that takes the focus. */
export class ToggleComponent implements Pick<real.ToggleComponent, "toggleEl" | "getValue"> {
  readonly toggleEl: HTMLElement;
  private changed?: (value: boolean) => unknown;

  constructor(parent: HTMLElement) {
    this.toggleEl = parent.createEl("label", { cls: "checkbox-container", attr: { tabindex: 0 } });
    this.toggleEl.createEl("input", { type: "checkbox", attr: { tabindex: -1 } }).onchange = () => this.setValue(!this.getValue());
    this.toggleEl.onkeydown = ({ key }) => void ([" ", "Enter"].includes(key) && this.setValue(!this.getValue()));
  }

  getValue(): boolean {
    return this.toggleEl.hasClass("is-enabled");
  }

  setValue(on: boolean): this {
    const isNew = on !== this.getValue();
    this.toggleEl.toggleClass("is-enabled", on);
    if (isNew) this.changed?.(on);
    return this;
  }

  onChange(callback: (value: boolean) => unknown): this {
    this.changed = callback;
    return this;
  }
}

export class TextAreaComponent extends Input<HTMLTextAreaElement> {
  constructor(parent: HTMLElement) {
    super(parent.createEl("textarea", { attr: { spellcheck: false } }));
  }
}

export class DropdownComponent extends Input<HTMLSelectElement> {
  readonly selectEl = this.inputEl;

  constructor(parent: HTMLElement) {
    super(parent.createEl("select", "dropdown"));
  }

  addOption(value: string, text: string): this {
    this.selectEl.createEl("option", { value, text });
    return this;
  }
}

export class Setting implements Pick<real.Setting, "settingEl" | "nameEl" | "descEl" | "controlEl"> {
  readonly settingEl: HTMLElement;
  readonly nameEl: HTMLElement;
  readonly descEl: HTMLElement;
  readonly controlEl: HTMLElement;

  constructor(parent: HTMLElement) {
    this.settingEl = parent.createDiv("setting-item");
    const info = this.settingEl.createDiv("setting-item-info");
    this.nameEl = info.createDiv("setting-item-name");
    this.descEl = info.createDiv("setting-item-description");
    this.controlEl = this.settingEl.createDiv("setting-item-control");
  }

  setName(name: string): this {
    this.nameEl.setText(name);
    return this;
  }

  setDesc(description: string): this {
    this.descEl.setText(description);
    return this;
  }
}

export class Notice implements Pick<real.Notice, "containerEl" | "messageEl" | "hide"> {
  readonly containerEl: HTMLElement;
  readonly messageEl: HTMLElement;

  constructor(message: string | DocumentFragment, duration = 4000) {
    const corner = activeDocument.querySelector(".notice-container") ?? activeDocument.body.createDiv("notice-container");
    this.containerEl = corner.createDiv("notice");
    this.messageEl = this.containerEl.createDiv("notice-message");
    this.setMessage(message);
    this.containerEl.onclick = () => this.hide();
    if (duration) setTimeout(() => this.hide(), duration);
  }

  setMessage(message: string | DocumentFragment): this {
    this.messageEl.setText(message);
    return this;
  }

  hide(): void {
    this.containerEl.remove();
  }
}
