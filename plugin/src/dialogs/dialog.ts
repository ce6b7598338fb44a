/** A form that sends a request. It stays open, with all that was typed, if that is refused. */

import {
  ButtonComponent,
  DropdownComponent,
  Modal,
  Notice,
  Setting,
  TextAreaComponent,
  TextComponent,
} from "obsidian";
import type { Answers, Refusal, Request } from "../engine/data";
import type { Watch } from "../engine/engine";
import type { Game } from "../game";
import { showRefusal } from "../words";

export interface Field {
  key: string;
  name: string;
  about?: string;
  example?: string;
  value?: string;
  /** Each value, with what is shown for it. */
  choices?: [string, string][];
  /** Offered while it is typed in. */
  suggestions?: string[];
  long?: boolean;
}

/** What was typed in dialogs that were closed without being sent. */
const drafts = new Map<string, Record<string, string>>();

export abstract class Dialog extends Modal {
  /** What each field holds now, by its key. */
  protected values: Record<string, string> = {};
  protected readonly body: HTMLElement = this.contentEl.createDiv();
  private readonly refused = this.contentEl.createDiv();
  private readonly buttons: HTMLElement = this.contentEl.createDiv("modal-button-container");
  private waiting = 0;
  private sending = false;
  private draft = "";

  constructor(protected readonly game: Game) {
    super(game.app);
  }

  protected abstract show(): Promise<void> | void;

  override async onOpen(): Promise<void> {
    this.modalEl.addClass("vaultfate", "vaultfate-dialog");
    this.modalEl.createDiv("vaultfate-working");
    this.modalEl.addEventListener("keydown", (event) => {
      const inLine = (event.target as Element).tagName === "INPUT";
      if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return;
      if (!inLine && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.modalEl.querySelector<HTMLElement>("button.mod-cta")?.click();
    });
    this.modalEl.addEventListener("click", ({ target }) => {
      if ((target as Element).closest(".vaultfate-link")) this.close(); // or its note would open unseen
    });
    await this.show();
    this.contentEl.querySelector<HTMLElement>("input, textarea, select, button")?.focus();
  }

  /** So that a stray Escape loses no sentence. Call it before any field is made. */
  protected keepDraft(key: string): void {
    this.values = drafts.get(key) ?? this.values;
    drafts.set((this.draft = key), this.values);
  }

  protected field(field: Field, parent = this.body, onChange?: () => void): Setting {
    const { key, name, about = "", example = "", choices } = field;
    const setting = new Setting(parent).setName(name).setDesc(about);
    let control: DropdownComponent | TextComponent | TextAreaComponent;
    if (choices) {
      control = new DropdownComponent(setting.controlEl);
      for (const [value, title] of choices) control.addOption(value, title);
    } else {
      control = new (field.long ? TextAreaComponent : TextComponent)(setting.controlEl);
      control.setPlaceholder(example);
      if (field.suggestions?.length) {
        const list = setting.controlEl.createEl("datalist", { attr: { id: `vaultfate-${key}` } });
        for (const value of field.suggestions) list.createEl("option", { attr: { value } });
        control.inputEl.setAttribute("list", list.id);
      }
    }
    setting.settingEl.toggleClass("vaultfate-long", !!field.long);
    (control instanceof DropdownComponent ? control.selectEl : control.inputEl).ariaLabel = name;
    control.setValue((this.values[key] ??= field.value ?? choices?.[0]?.[0] ?? ""));
    control.onChange((value) => {
      this.values[key] = value;
      onChange?.();
    });
    return setting;
  }

  protected button(text: string, request: () => Request, parent = this.buttons): ButtonComponent {
    return new ButtonComponent(parent).setButtonText(text).onClick(() => void this.send(request()));
  }

  protected async ask<K extends keyof Answers>(
    command: K,
    details?: object,
    watch?: Watch,
  ): Promise<Answers[K] | undefined> {
    return (await this.whileWaiting(() => this.game.ask(command, details, watch))).answer;
  }

  private async send(request: Request): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    const reply = await this.whileWaiting(() => this.game.request(request));
    this.sending = false;
    if (reply.refusal && !this.modalEl.isConnected) new Notice(reply.refusal.message);
    if (reply.refusal) return;
    drafts.delete(this.draft);
    this.close();
  }

  private async whileWaiting<T extends { refusal?: Refusal }>(
    work: () => Promise<T>,
  ): Promise<T> {
    this.modalEl.ariaBusy = String(++this.waiting > 0);
    const reply = await work();
    this.modalEl.ariaBusy = String(--this.waiting > 0);
    this.refused.empty();
    if (reply.refusal) {
      showRefusal(this.app, this.refused, reply.refusal).scrollIntoView({ block: "nearest" });
    }
    return reply;
  }
}

export function plain(choices: string[]): [string, string][] {
  return choices.map((choice) => [choice, choice]);
}
