import { debounce } from "obsidian";
import { showProblems } from "../words";
import { NoteDialog } from "./small";

/** Shows what a list would become before any note is made. */
export class ImportDialog extends NoteDialog {
  private readonly list = createDiv("vaultfate-stub");

  protected async show(): Promise<void> {
    const { path, title } = this.ref;
    this.setTitle(`Import from ${title}`);
    const text = "Each entry gets a note of its own. The list itself is not changed.";
    this.body.createDiv({ cls: "vaultfate-intro", text });
    const choices: [string, string][] = [
      ["thread", "Threads"],
      ["quest", "Quests"],
    ];
    const preview = () => void this.preview();
    this.field({ key: "kind", name: "As", choices }, this.body, preview);
    this.field({ key: "heading", name: "Under the heading", example: "Any" }, this.body, debounce(preview, 400, true));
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
