/** A plain note editor that saves, and takes in outside changes, as Obsidian's does. */

import DiffMatchPatch from "diff-match-patch";
import type * as real from "obsidian";
import type { TFile, Vault } from "./vault";

const SAVE_MS = 2000;
const asTyped = (text: string) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

export class MarkdownView implements Pick<real.MarkdownView, "save" | "getViewData"> {
  file: TFile | null = null;
  private readonly title: HTMLElement;
  private readonly area: HTMLTextAreaElement;
  private saved = "";
  private timer?: number;

  constructor(
    parent: HTMLElement,
    private readonly vault: Vault,
    onEdit: () => void,
  ) {
    this.title = parent.createDiv({ cls: "view-header", text: "No note is open" });
    this.area = parent.createEl("textarea", {
      cls: "host-editor",
      attr: { "aria-label": "Note", spellcheck: false, disabled: true },
    });
    this.area.oninput = () => {
      onEdit();
      this.timer ??= window.setTimeout(() => void this.save(), SAVE_MS);
    };
    vault.on("modify", (file: TFile, text: string) => file === this.file && this.merge(text));
    vault.on("delete", (file: TFile) => file === this.file && this.show(null, ""));
  }

  getViewData(): string {
    return this.area.value;
  }

  async open(file: TFile, line = 0): Promise<void> {
    await this.save();
    this.show(file, asTyped(await this.vault.adapter.read(file.path)));
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line).join("\n").length + Math.sign(line);
    this.area.setSelectionRange(start, line ? start + (lines[line]?.length ?? 0) : start);
    this.area.focus();
  }

  /** Writes over whatever is on disk. */
  async save(): Promise<void> {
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
