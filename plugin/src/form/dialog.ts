/** The one dialog. It draws the form of any command, and keeps what was typed until that is done. */

import { Modal, Notice, type EventRef } from "obsidian";
import type { Action, Button, Field, Form, Refusal, Reply, Value, Values } from "../engine/data";
import type { Game } from "../game";
import { markFocus, openNote, showButton, showLines, showLink, showRefusal } from "../words";
import { showField, type Row } from "./controls";
import { showPage, showPreview } from "./results";

const DRAFTS_KEY = "vaultfate-drafts";
const DRAFTS_KEPT = 50;
/** After a key, before the form is proposed again. */
const PAUSE_MS = 350;
/** With more lines to read than this, they go beside the fields. */
const SHORT_ABOUT = 4;

const isBlank = (value: Value) => (Array.isArray(value) ? !value.length : !value);

export class FormDialog extends Modal {
  private readonly columns = this.contentEl.createDiv();
  private readonly about = this.columns.createDiv("vaultfate-about");
  private readonly fields = this.columns.createDiv("vaultfate-fields");
  private readonly results = this.contentEl.createDiv("vaultfate-results");
  private readonly refused = this.contentEl.createDiv();
  private readonly buttons = this.contentEl.createDiv("modal-button-container");
  private readonly restoreFocus = markFocus(activeDocument.body);
  private readonly given: Values;
  private readonly draftKey: string;
  /** Only what the GM has touched, so that the rest follows each new proposal. */
  private typed: Values;
  /** Those that were clicked since the last change. Their values are sent too. */
  private remedies: Button[] = [];
  private form?: Form;
  private questions: Form[] = [];
  private refusal?: Refusal;
  private rows = new Map<string, Row & { shape: string; proposed: string }>();
  private timer?: number;
  private readonly unloading: EventRef;
  private proposing: Promise<void> = Promise.resolve();
  private looking = new AbortController();
  private waiting = 0;
  private sending = false;

  constructor(
    private readonly game: Game,
    private readonly action: Action,
    private readonly perform: (action: Action) => void,
  ) {
    super(game.app);
    this.given = action.values ?? {};
    // There is one night to wrap, whether from the panel or from a note's menu.
    const isTheNight = action.command === "wrap";
    this.draftKey = JSON.stringify([game.overview?.chosen, action.command, isTheNight ? {} : this.given]);
    this.typed = { ...this.drafts()[this.draftKey] };
    if (isTheNight && this.given.note) delete this.typed.note;
    this.unloading = game.on("unload", () => this.close());
  }

  override async onOpen(): Promise<void> {
    this.modalEl.addClass("vaultfate", "vaultfate-dialog");
    this.modalEl.createDiv("vaultfate-working");
    this.setTitle(this.action.title ?? this.game.commands.find(({ name }) => name === this.action.command)?.label ?? "Vaultfate");
    this.modalEl.addEventListener("keydown", (event) => this.onKey(event));
    this.modalEl.addEventListener("click", ({ target }) => {
      if ((target as Element).closest(".vaultfate-link")) this.close(); // or its note would open unseen
    });
    if (Object.keys(this.typed).length) this.showDraft();
    await this.propose();
    const mustChoose = this.form?.fields.some((field) => field.required && field.choices.length && isBlank(this.current(field)));
    const first = this.fields.querySelector<HTMLElement>(mustChoose ? "input, select, textarea" : "input[type=text], textarea");
    (first ?? this.buttons.querySelector<HTMLElement>(".mod-cta"))?.focus({ preventScroll: true });
  }

  override onClose(): void {
    this.game.offref(this.unloading);
    window.clearTimeout(this.timer);
    this.looking.abort(); // no click should wait for odds that nobody will see
    this.restoreFocus();
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return;
    const target = event.target as HTMLInputElement;
    const isForced = event.ctrlKey || event.metaKey;
    if (target.tagName !== "INPUT" && !isForced) return;
    event.preventDefault();
    if (event.repeat) return;
    if (target.type === "text" || isForced) void this.submit();
    else target.click();
  }

  private drafts(): Record<string, Values> {
    return (this.app.loadLocalStorage(DRAFTS_KEY) ?? {}) as Record<string, Values>;
  }

  /** It outlasts a stray Escape, and Obsidian's closing too. */
  private keepDraft(typed: Values): void {
    const others = Object.entries(this.drafts()).filter(([key]) => key !== this.draftKey);
    if (Object.keys((this.typed = typed)).length) others.push([this.draftKey, typed]);
    this.app.saveLocalStorage(DRAFTS_KEY, Object.fromEntries(others.slice(-DRAFTS_KEPT)));
  }

  private change(field: Field, value: Value): void {
    if (this.form?.fields.some(({ name }) => name === field.name)) this.questions = [];
    this.typed = { ...this.typed, [field.name]: value };
    this.remedies = [];
    if (!this.form?.looks) this.keepDraft(this.typed);
    if (!this.refusal?.fields.length || this.refusal.fields.includes(field.name)) this.refusal = undefined;
    this.looking.abort();
    if (this.form?.looks) this.results.empty(); // they were for other values
    this.showRemarks();
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.propose(), field.type === "choice" ? 0 : PAUSE_MS);
  }

  /** A choice that is no longer offered can't be seen, so it is not sent. */
  private current(field: Field): Value {
    const value = this.typed[field.name] ?? this.given[field.name] ?? field.default;
    const isOffered = (one: Value) => field.type !== "choice" || !one || field.choices.some((choice) => choice.value === one);
    if (Array.isArray(value)) return value.filter(isOffered);
    return isOffered(value) ? value : field.default;
  }

  /** A question that takes only a yes is answered by going on. */
  private values(): Values {
    const values = { ...this.given };
    for (const field of this.form?.fields ?? []) {
      delete values[field.name];
      if (!isBlank(this.current(field)) || !isBlank(field.default)) values[field.name] = this.current(field);
    }
    for (const field of this.questions.flatMap(({ fields }) => fields)) {
      values[field.name] = field.type === "flag" || this.current(field);
    }
    return this.remedies.reduce((all, remedy) => ({ ...all, ...remedy.values }), values);
  }

  private propose(): Promise<void> {
    window.clearTimeout(this.timer);
    this.timer = undefined;
    const { given, action } = this;
    const file = this.app.workspace.getActiveFile();
    const open = file?.extension === "md" ? file.path : "";
    const reply = this.game.request({ want: "form", command: action.command, given, open, values: { ...given, ...this.typed } });
    return (this.proposing = this.whileWaiting(reply).then(({ form, refusal }) => {
      if (refusal || this.refusal?.problems.length) this.refusal = refusal;
      this.form = form ?? this.form;
      this.draw();
      if (form?.looks && !this.timer && this.modalEl.isConnected) void this.look();
    }));
  }

  private async submit(): Promise<void> {
    if (this.sending) return;
    if (this.form?.looks) return this.propose();
    this.sending = true;
    await (this.timer ? this.propose() : this.proposing);
    const request = { command: this.action.command, values: this.values(), seen: { about: this.form?.about } };
    const { refusal, question, page, report } = await this.whileWaiting(this.game.request({ want: "run", ...request }));
    this.sending = false;
    if (report && !refusal) {
      this.keepDraft({});
      this.close();
      if (report.open) await openNote(this.app, report.open);
      return;
    }
    if (refusal && !this.modalEl.isConnected) new Notice(`${refusal.message} What you typed is kept.`);
    if (refusal?.remedies.length === 0 && !refusal.fields.length) await this.propose(); // it may be out of date
    if (question) this.questions.push(question);
    this.refusal = refusal;
    this.draw();
    if (page) showPage(this.app, this.results, page, (remedy) => this.mend(remedy));
    const alert = this.contentEl.querySelector("[role=alert]");
    alert?.scrollIntoView({ block: "center" });
    alert?.closest(".vaultfate-field")?.querySelector<HTMLElement>("input, textarea, select")?.focus();
  }

  private async look(): Promise<void> {
    this.looking.abort();
    const { signal } = (this.looking = new AbortController());
    this.results.empty();
    const row = this.results.createDiv("vaultfate-progress");
    const bar = row.createEl("progress", { attr: { "aria-label": "Progress", value: 0 } });
    showButton(row, "Cancel", () => (this.looking.abort(), row.remove()));
    const watch = { signal, onProgress: (done: number) => (bar.value = done) };
    const request = this.game.request({ want: "run", command: this.action.command, values: this.values() }, watch);
    const { page, refusal } = await this.whileWaiting(request);
    if (signal.aborted) return;
    row.remove();
    this.refusal = refusal;
    this.showRemarks();
    if (page) showPage(this.app, this.results, page, (remedy) => this.mend(remedy));
  }

  private mend(remedy: Button): void {
    if (remedy.command) {
      this.close();
      return this.perform(remedy);
    }
    this.remedies.push(remedy);
    void this.submit();
  }

  private async whileWaiting(work: Promise<Reply>): Promise<Reply> {
    this.modalEl.ariaBusy = String(++this.waiting > 0);
    const reply = await work;
    this.modalEl.ariaBusy = String(--this.waiting > 0);
    return reply;
  }

  private draw(): void {
    const { form } = this;
    const restoreFocus = markFocus(this.contentEl);
    if (form) {
      this.setTitle([this.action.title ?? form.label, form.subject?.title].filter(Boolean).join(": "));
      const isWide = form.about.length > SHORT_ABOUT && form.fields.length > 0;
      this.modalEl.toggleClass("vaultfate-wide", isWide || form.looks);
      this.columns.toggleClass("vaultfate-columns", isWide);
      this.about.empty();
      showLines(this.about, form.about);
      if (form.about.length && form.subject?.path.endsWith(".md")) showLink(this.app, this.about.createDiv("vaultfate-line"), { ...form.subject, title: "Open the note" });
      this.drawFields();
      this.results.empty();
      if (form.preview) showPreview(this.app, this.results, form.preview, (remedy) => this.mend(remedy));
    }
    this.drawButton();
    this.showRemarks();
    restoreFocus();
    if (this.form && this.fields.contains(activeDocument.activeElement)) activeDocument.activeElement?.scrollIntoView({ block: "nearest" });
  }

  /** A field that is as it was keeps its element, so that typing in it is never disturbed. */
  private drawFields(): void {
    const asked = this.questions.flatMap(({ fields }) => fields).filter(({ type }) => type !== "flag");
    const old = this.rows;
    this.rows = new Map();
    for (const field of [...(this.form?.fields ?? []), ...asked]) {
      const kept = old.get(field.name);
      const shape = JSON.stringify({ ...field, echo: "", default: "" });
      const proposed = field.name in this.typed ? (kept?.proposed ?? "") : JSON.stringify(field.default);
      const isSame = kept?.shape === shape && kept.proposed === proposed;
      const row = isSame ? kept : showField(field, this.current(field), (value) => this.change(field, value));
      this.rows.set(field.name, { ...row, shape, proposed });
    }
    const wanted = [...this.rows.values()].map(({ element }) => element);
    for (const { element } of old.values()) if (!wanted.includes(element)) element.remove();
    wanted.forEach((element, at) => {
      const there = this.fields.children[at] ?? null;
      if (there !== element) this.fields.insertBefore(element, there);
    });
  }

  /** A button is never made again, or a click that was begun on it would be lost. */
  private drawButton(): void {
    if (!this.form) return;
    const button = this.buttons.querySelector(".mod-cta") ?? showButton(this.buttons, "Send", () => void this.submit(), "mod-cta");
    button.setText(this.questions.at(-1)?.fields.every(({ type }) => type === "flag") ? "Yes" : this.form.label);
  }

  /** A draft may be weeks old, so it is never shown as if it were a proposal. */
  private showDraft(): void {
    const row = this.contentEl.createDiv({ cls: "vaultfate-draft vaultfate-fact", text: "This has what you typed last time." });
    this.contentEl.prepend(row);
    showButton(row, "Start afresh", () => {
      row.remove();
      this.keepDraft({});
      [this.refusal, this.questions, this.remedies] = [undefined, [], []];
      for (const each of this.rows.values()) each.shape = "";
      void this.propose();
    });
  }

  /** A mistake is told beside its field, by that field's label. Any other goes above the buttons. */
  private showRemarks(): void {
    const { refusal } = this;
    const fields = [this.form, ...this.questions].flatMap((form) => form?.fields ?? []);
    const wrong = fields.filter(({ name }) => refusal?.fields.includes(name) && this.rows.has(name));
    this.refused.empty();
    for (const field of fields) {
      const row = this.rows.get(field.name);
      row?.remark.setText(wrong.includes(field) || this.timer ? "" : field.echo);
      row?.element.querySelector("input, textarea, select")?.setAttribute("aria-invalid", String(wrong.includes(field)));
    }
    const question = this.questions.at(-1);
    if (question) {
      const asked = question.fields.filter(({ type }) => type === "flag").map(({ label }) => label);
      showLines(this.refused.createDiv({ cls: "vaultfate-quote", attr: { role: "alert" } }), [...question.about, ...asked]);
    }
    if (!refusal) return;
    const clicked = this.remedies.filter(({ values = {} }) => refusal.fields.some((name) => name in values));
    const labels = [...wrong, ...clicked].map(({ label }, at) => (label.endsWith("?") || at >= wrong.length ? `“${label}”` : label)).join(" and ");
    const message = labels ? `${labels}${/^[\p{Lu}"]/u.test(refusal.message) ? ":" : ""} ${refusal.message}` : refusal.message;
    const parent = this.rows.get(wrong[0]?.name ?? "")?.remark ?? this.refused;
    showRefusal(this.app, parent, { ...refusal, message }, (remedy) => this.mend(remedy));
  }
}
