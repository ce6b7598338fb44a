/** Dialogs that show one thing, or ask one thing, before it is done. */

import { FuzzySuggestModal, type App } from "obsidian";
import type { Ref } from "../engine/data";
import type { Game } from "../game";
import { showText } from "../words";
import { Dialog } from "./dialog";

export abstract class NoteDialog extends Dialog {
  constructor(
    game: Game,
    protected readonly ref: Ref,
  ) {
    super(game);
  }
}

export class RumourDialog extends NoteDialog {
  protected async show(): Promise<void> {
    const { path, title } = this.ref;
    this.setTitle(`The rumour of ${title}`);
    const about = await this.ask("about_rumour", { path });
    if (!about) return;
    const text = `Exactly these words go into ${about.news}, which your players may read.`;
    this.body.createDiv({ cls: "vaultfate-intro", text });
    this.body.createDiv({ cls: "vaultfate-quote", text: about.words });
    this.button("Tell the players", () => ({ command: "tell", path, words: about.words })).setCta();
  }
}

export class ReasonDialog extends NoteDialog {
  protected show(): void {
    const { path, title } = this.ref;
    this.setTitle(`${title} is gone`);
    const field = this.field({ key: "why", name: "Why?", example: "Somebody else got there first" });
    field.settingEl.addClass("vaultfate-long");
    this.button("Record it", () => ({ command: "close", path, ...this.values })).setCta();
  }
}

export class UndoDialog extends Dialog {
  protected show(): void {
    const label = this.game.overview?.world?.undo ?? "";
    this.setTitle("Undo the last change");
    this.body.createDiv({ cls: "vaultfate-intro", text: "Whatever you have typed since stays." });
    showText(this.body.createDiv("vaultfate-quote"), label);
    this.button("Undo", () => ({ command: "undo", label })).setCta();
  }
}

export class Chooser<T extends Ref> extends FuzzySuggestModal<T> {
  constructor(
    app: App,
    question: string,
    private readonly items: T[],
    private readonly onChosen: (item: T) => void,
  ) {
    super(app);
    this.setPlaceholder(question);
  }

  getItems(): T[] {
    return this.items;
  }

  getItemText(item: T): string {
    return item.title;
  }

  onChooseItem(item: T): void {
    this.onChosen(item);
  }
}
