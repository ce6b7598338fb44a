import type { Answers, Ref } from "../engine/data";
import type { Game } from "../game";
import { showLink, showWords } from "../words";
import { Dialog, plain } from "./dialog";

/** Settles a stub, with its cast and questions beside the form. */
export class TwistDialog extends Dialog {
  constructor(
    game: Game,
    private readonly ref: Ref,
  ) {
    super(game);
  }

  protected async show(): Promise<void> {
    const { path, title } = this.ref;
    this.setTitle(title);
    this.modalEl.addClass("vaultfate-twist");
    const about = await this.ask("about_twist", { path });
    if (!about) return;
    this.body.addClass("vaultfate-columns");
    this.showStub(this.body.createDiv("vaultfate-stub"), about);
    const form = this.body.createDiv();
    const { thread, typed, now, statuses } = about;
    this.values = { ...typed };
    this.keepDraft(`twist ${path} ${JSON.stringify(typed)}`);
    const name = thread ? "New description" : "What happened";
    const example = thread ? "What happened, and how things stand now" : "";
    this.field({ key: "description", name, example, long: true }, form);
    const ticks = new Set<string>();
    // What is already in the stub is read from there, just as when its box is ticked.
    const settle = (way: string) => () => {
      const changed = Object.entries(this.values).filter(
        ([key, value]) => value !== typed[key as keyof typeof typed],
      );
      return { command: "twist", path, way, ticks: [...ticks], ...Object.fromEntries(changed) };
    };
    const triggers = this.triggers(about, ticks);
    if (!thread) {
      form.append(triggers);
      return void this.button("Put the stub away", settle("")).setCta();
    }
    const unchanged: [string, string][] = typed.status ? [] : [["", `Still ${now.status}`]];
    const suggestion = about.suggested ? `The dice suggest ${about.suggested}.` : "";
    this.field({ key: "status", name: "Status", about: suggestion, choices: [...unchanged, ...plain(statuses)] }, form);
    const deadline = { about: "A date, a span or none.", example: now.deadline };
    this.field({ key: "deadline", name: "Deadline", ...deadline }, form);
    this.field({ key: "title", name: "Title", example: thread.title }, form);
    form.append(triggers);
    this.button("Let it fade", settle("fade"));
    this.button("The party dealt with it", settle("handled"));
    this.button("Rewrite the thread", settle("rewrite")).setCta();
  }

  private triggers({ triggers }: Answers["about_twist"], ticks: Set<string>): HTMLElement {
    const part = createDiv("vaultfate-part");
    if (triggers.length) part.createDiv({ text: "Tick any that come true" });
    for (const { label, text } of triggers) {
      const row = part.createEl("label", "vaultfate-trigger");
      const box = row.createEl("input", { type: "checkbox" });
      box.addEventListener("change", () => ticks[box.checked ? "add" : "delete"](label));
      row.createSpan({ text });
    }
    return part;
  }

  private showStub(column: HTMLElement, { parts, stub }: Answers["about_twist"]): void {
    for (const { title, lines } of parts) {
      if (title) column.createDiv({ cls: "vaultfate-caption", text: title });
      for (const words of lines) showWords(this.app, column.createDiv("vaultfate-line"), words);
    }
    showLink(this.app, column.createDiv("vaultfate-line"), { ...stub, title: "Open the note" });
  }
}
