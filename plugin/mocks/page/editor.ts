/** A plain note editor that saves, and takes in outside changes, as Obsidian's does. */

import DiffMatchPatch from "diff-match-patch";
import type * as real from "obsidian";
import type { Events } from "./events";
import type { TFile, Vault } from "./vault";

const SAVE_MS = 2000;
const asTyped = (text: string) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

type Used = "getValue" | "offsetToPos" | "posToOffset" | "getCursor" | "setCursor" | "transaction";

class Editor implements Pick<real.Editor, Used> {
  constructor(private readonly area: HTMLTextAreaElement) {}

  getValue(): string {
    return this.area.value;
  }

  offsetToPos(offset: number): real.EditorPosition {
    const lines = this.area.value.slice(0, offset).split("\n");
    return { line: lines.length - 1, ch: lines.at(-1)?.length ?? 0 };
  }

  posToOffset({ line, ch }: real.EditorPosition): number {
    return this.area.value.split("\n", line).reduce((sum, text) => sum + text.length + 1, ch);
  }

  getCursor(): real.EditorPosition {
    return this.offsetToPos(this.area.selectionEnd);
  }

  setCursor(position: real.EditorPosition): void {
    this.area.selectionEnd = this.area.selectionStart = this.posToOffset(position);
  }

  /** Every position is one in the text before any change. */
  transaction({ changes = [] }: real.EditorTransaction): void {
    const spans = changes.map(({ text, from, to = from }) => [text, this.posToOffset(from), this.posToOffset(to)] as const);
    for (const [text, from, to] of spans.reverse()) this.area.setRangeText(text, from, to);
    this.area.dispatchEvent(new Event("input"));
  }
}

/** All that a plugin can see of a Canvas card or a hover editor, which has no public way to save. */
export class EmbeddedEditor {
  file: TFile | null = null;
  readonly editor: Editor;
  private readonly title: HTMLElement;
  private readonly area: HTMLTextAreaElement;
  private saved = "";
  private timer?: number;

  constructor(
    parent: HTMLElement,
    label: string,
    private readonly vault: Vault,
    workspace: Events,
  ) {
    this.title = parent.createDiv({ cls: "view-header", text: "No note is open" });
    this.area = parent.createEl("textarea", {
      cls: "host-editor",
      attr: { "aria-label": label, spellcheck: false, disabled: true },
    });
    this.editor = new Editor(this.area);
    this.area.oninput = () => {
      workspace.trigger("editor-change", this.editor, this);
      this.timer ??= window.setTimeout(() => void this.write(), SAVE_MS);
    };
    vault.on("modify", (file: TFile, text: string) => file === this.file && this.merge(text));
    vault.on("delete", (file: TFile) => file === this.file && this.show(null, ""));
  }

  async open(file: TFile, line = 0): Promise<void> {
    await this.write();
    this.show(file, asTyped(await this.vault.adapter.read(file.path)));
    const start = this.editor.posToOffset({ line, ch: 0 });
    this.area.setSelectionRange(start, line ? this.editor.posToOffset({ line: line + 1, ch: -1 }) : start);
    this.area.focus();
  }

  /** Over whatever is on disk. */
  protected async write(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.file || this.area.value === this.saved) return;
    await this.vault.process(this.file, () => (this.saved = this.area.value));
  }

  private show(file: TFile | null, text: string): void {
    this.file = file;
    this.title.setText(file?.path.slice(0, -3).replaceAll("/", "  /  ") ?? "No note is open");
    this.area.value = this.saved = text;
    this.area.disabled = !file;
  }

  private merge(onDisk: string): void {
    const text = asTyped(onDisk);
    if (text === this.saved) return;
    const differ = new DiffMatchPatch();
    const typed = this.area.value;
    const [merged] = differ.patch_apply(differ.patch_make(this.saved, typed), text);
    const caret = differ.diff_xIndex(differ.diff_main(typed, merged), this.area.selectionStart);
    this.saved = text;
    this.area.value = merged;
    this.area.setSelectionRange(caret, caret);
  }
}

export class MarkdownView extends EmbeddedEditor implements Pick<real.MarkdownView, "save"> {
  save(): Promise<void> {
    return this.write();
  }
}
