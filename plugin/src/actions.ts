/** What a click does: it plays a command at once, or opens its form. */

import { FuzzySuggestModal, Notice, type App, type Menu } from "obsidian";
import type { Action, Button, Reply } from "./engine/data";
import { FormDialog } from "./form/dialog";
import type { Game } from "./game";
import { openNote } from "./words";

/** While one of these is under way, the panel's other buttons are out of date. */
const playing = new WeakSet<Game>();

export function perform(game: Game, action: Action): void {
  if (action.now) void play(game, action, () => game.request({ want: "run", ...action }));
  else new FormDialog(game, action, (next) => perform(game, next)).open();
}

export function trySample(game: Game): void {
  void play(game, { command: "" }, () => game.request({ want: "sample" }));
}

export async function removeSample(game: Game, path: string): Promise<void> {
  const folder = game.app.vault.getFolderByPath(path);
  if (!folder) return;
  await game.app.fileManager.trashFile(folder);
  new Notice(`The folder ${path} was deleted.`);
}

async function play(game: Game, action: Action, send: () => Promise<Reply>): Promise<void> {
  if (playing.has(game)) return;
  playing.add(game);
  const { refusal, question, report } = await send();
  playing.delete(game);
  if (refusal) game.refuse(refusal, action);
  if (question) perform(game, { ...action, now: false });
  if (report?.open) await openNote(game.app, report.open);
}

/** What can be done with a note. `kind` is blank for one that is not ours. */
export function actionsOn(game: Game, path: string, kind: string): Button[] {
  const fitting = game.commands.filter(({ field, kinds }) => field && (kind ? kinds.includes(kind) : !kinds.length));
  const own = fitting.map(({ name, label, field }) => ({
    label: /^(un|re)do$/.test(name) ? `${label} for this note` : label,
    command: name,
    values: { [field]: path },
  }));
  if (!kind) return [...own, { label: "Put in play", title: "Put in play", command: "new", values: { name: path } }];
  // A twist that waits is settled from its stub, or from its row in the panel.
  return own.map((button) => (kind === "thread" && button.command === "twist" ? reopening(path) : button));
}

export function reopening(name: string): Button {
  return { label: "Reopen its last twist", command: "twist", values: { name, reopen: true }, now: true };
}

export function addToMenu(game: Game, menu: Menu, buttons: Button[], icon = ""): void {
  for (const button of buttons) {
    menu.addItem((item) => (icon ? item.setIcon(icon) : item).setTitle(button.label).onClick(() => perform(game, button)));
  }
}

export function importList(game: Game): void {
  const notes = game.app.vault.getMarkdownFiles().map(({ path }) => path);
  const chosen = (name: string) => perform(game, { command: "import", values: { name } });
  new Chooser(game.app, "Which note holds the list?", notes, chosen).open();
}

export function importQuests(game: Game): void {
  const folders = game.app.vault.getAllFolders().map(({ path }) => `${path}/`);
  const chosen = (name: string) => perform(game, { command: "import", values: { name, as: "quest" } });
  new Chooser(game.app, "Which folder?", folders, chosen).open();
}

class Chooser extends FuzzySuggestModal<string> {
  constructor(
    app: App,
    question: string,
    private readonly paths: string[],
    readonly onChooseItem: (path: string) => void,
  ) {
    super(app);
    this.setPlaceholder(question);
  }

  getItems(): string[] {
    return this.paths;
  }

  getItemText(path: string): string {
    return path.replace(/\.md$|\/$/, "");
  }
}
