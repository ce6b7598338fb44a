import type { Ref } from "../engine/data";
import type { Game } from "../game";
import { showProblems } from "../words";
import { Chooser, NoteDialog } from "./small";

export const folderRef = (path: string): Ref => ({ path: `${path}/`, title: path });

export function chooseList(game: Game): void {
  const notes = game.app.vault.getMarkdownFiles().map(({ path }) => ({ path, title: path.slice(0, -3) }));
  new Chooser(game.app, "Which note holds the list?", notes, (note) => new ImportDialog(game, note).open()).open();
}

export function chooseFolder(game: Game): void {
  const folders = game.app.vault.getAllFolders().map(({ path }) => folderRef(path));
  new Chooser(game.app, "Which folder?", folders, (folder) => new ImportDialog(game, folder).open()).open();
}

/** Shows what a list, or a folder of notes, would become before anything is written. */
export class ImportDialog extends NoteDialog {
  private readonly list = createDiv("vaultfate-stub");

  protected async show(): Promise<void> {
    const { path, title } = this.ref;
    this.setTitle(`Import from ${title}`);
    const isFolder = path.endsWith("/");
    const text = isFolder
      ? "Each of these notes gains a few properties and a log. Nothing that you wrote changes."
      : "Each entry gets a note of its own. The list itself is not changed.";
    this.body.createDiv({ cls: "vaultfate-intro", text });
    const choices: [string, string][] = [
      ["thread", "Threads"],
      ["quest", "Quests"],
    ];
    const preview = () => void this.preview();
    const headings = isFolder ? [] : (await this.ask("about_list", { path }))?.headings;
    if (!headings) return;
    this.field({ key: "kind", name: "As", choices }, this.body, preview);
    if (headings.length) {
      const parts = headings.map(({ path, title }): [string, string] => [path, title]);
      this.field({ key: "heading", name: "From", choices: [["", "The whole note"], ...parts] }, this.body, preview);
    }
    this.body.append(this.list);
    this.button("Import", () => ({ command: "import", path, ...this.values })).setCta();
    await this.preview();
  }

  private async preview(): Promise<void> {
    const about = await this.ask("about_import", { path: this.ref.path, ...this.values });
    this.list.empty();
    if (!about) return;
    for (const text of about.names) this.list.createDiv({ cls: "vaultfate-line", text });
    for (const text of about.messages) this.list.createDiv({ cls: "vaultfate-line vaultfate-muted", text });
    showProblems(this.app, this.list, about.problems);
  }
}
