/** The notes that the GM is typing in. No word of theirs may be lost or split by a write of ours. */

import DiffMatchPatch from "diff-match-patch";
import { MarkdownView, type App, type Editor, type MarkdownFileInfo, type Plugin } from "obsidian";

/** Obsidian saves two seconds after a key is pressed. */
const SAVE_MS = 2200;
/** How long to wait for a pause in an editor that we can't save. */
const PATIENCE_MS = 10_000;

interface Typing {
  lastKey: number;
  unsaved: boolean;
  /** What we last saved. While the note holds this, all else in the editor was typed since. */
  saved?: string;
}

interface Edit {
  from: number;
  to: number;
  text: string;
}

const isRecent = ({ lastKey }: Typing) => performance.now() - lastKey < SAVE_MS;

export class Editors {
  private readonly app: App;
  /** By a tab, a Canvas card or a hover editor. Each knows its note's path, even after a rename. */
  private readonly typed = new Map<MarkdownView | MarkdownFileInfo, Typing>();

  constructor(plugin: Plugin) {
    this.app = plugin.app;
    plugin.registerEvent(
      this.app.workspace.on("editor-change", (_, owner) => {
        this.typed.set(owner, { ...this.typed.get(owner), lastKey: performance.now(), unsaved: true });
      }),
    );
  }

  /** Notes that were typed in moments ago. */
  typing(): string[] {
    return this.active().flatMap(([{ file }, typing]) => (file && isRecent(typing) ? file.path : []));
  }

  isUnsaved(path: string): boolean {
    return this.active(path).some(([, { unsaved }]) => unsaved);
  }

  /** Gives the notes that were typed in. */
  async save(only?: string): Promise<string[]> {
    const due = this.active(only).filter(([, { unsaved }]) => unsaved);
    // A card or a hover editor has no public way to save, and may hold only a part of its note.
    const deadline = performance.now() + PATIENCE_MS;
    while (performance.now() < deadline && this.active(only).some(([owner]) => !(owner instanceof MarkdownView))) {
      await new Promise((resolve) => window.setTimeout(resolve, 50));
    }
    for (const [owner] of this.active(only)) if (owner instanceof MarkdownView) await this.saveView(owner);
    return due.flatMap(([{ file }]) => file?.path ?? []);
  }

  /**
   * Makes our change in the editor itself, around what has been typed since it was planned.
   * Obsidian would merge a change to the file by guesswork, and may move the caret past our lines.
   */
  async edit(path: string, before: string, after: string): Promise<boolean> {
    const [[view, { saved }] = [undefined, {}], ...others] = this.active(path);
    if (!(view instanceof MarkdownView) || others.length || saved !== before) return false;
    if ((await this.app.vault.adapter.read(path).catch(() => null)) !== before || view.file?.path !== path) return false;
    const edits = around(differences(before, after), differences(before, view.editor.getValue()));
    if (!edits) return false;
    apply(view.editor, edits);
    await this.saveView(view);
    return true;
  }

  private async saveView(view: MarkdownView): Promise<void> {
    const typing = this.typed.get(view);
    if (!typing?.unsaved) return;
    this.typed.set(view, { ...typing, unsaved: false, saved: view.editor.getValue() });
    await view.save();
  }

  /** Obsidian itself has saved the rest. */
  private active(path?: string): [MarkdownView | MarkdownFileInfo, Typing][] {
    for (const [owner, typing] of this.typed) {
      const canSave = owner instanceof MarkdownView && owner.file && typing.unsaved;
      if (!canSave && !isRecent(typing)) this.typed.delete(owner);
    }
    return [...this.typed].filter(([{ file }]) => file && (path ?? file.path) === file.path);
  }
}

function differences(before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  let at = 0;
  for (const [kind, text] of new DiffMatchPatch().diff_main(before, after)) {
    const from = at;
    if (kind !== DiffMatchPatch.DIFF_INSERT) at += text.length;
    if (kind !== DiffMatchPatch.DIFF_EQUAL) edits.push({ from, to: at, text: at > from ? "" : text });
  }
  return edits;
}

/** What is typed just where we add text finishes its line, or if ours ends one, begins the next. */
const follows = (edit: Edit, offset: number) => edit.from > offset || (edit.from === offset && edit.text.startsWith("\n"));
const growth = (edits: Edit[]) => edits.reduce((sum, { from, to, text }) => sum + text.length - (to - from), 0);
const isNewLines = ({ from, to, text }: Edit) => from === to && /^\n|\n$/.test(text);

/** Our edits, moved to fit the GM's. Null if both touch the same words. */
function around(ours: Edit[], theirs: Edit[]): Edit[] | null {
  const touch = (our: Edit, their: Edit) => our.from <= their.to && their.from <= our.to;
  const clash = (our: Edit, their: Edit) => touch(our, their) && !(isNewLines(our) && their.from === their.to);
  if (ours.some((our) => theirs.some((their) => clash(our, their)))) return null;
  return ours.map((our) => {
    const shift = growth(theirs.filter((their) => follows(our, their.to)));
    return { from: our.from + shift, to: our.to + shift, text: our.text };
  });
}

function apply(editor: Editor, edits: Edit[]): void {
  const caret = editor.posToOffset(editor.getCursor());
  const changes = edits.map(({ from, to, text }) => ({ from: editor.offsetToPos(from), to: editor.offsetToPos(to), text }));
  editor.transaction({ changes });
  editor.setCursor(editor.offsetToPos(caret + growth(edits.filter((edit) => edit.to <= caret && !follows(edit, caret)))));
}
