/** Showing text, links, buttons and problems. Nothing that a note holds is ever taken as markup. */

import { Keymap, Notice, setIcon, setTooltip, type App } from "obsidian";
import type { Button, Problem, Ref, Refusal, Report, Words } from "./engine/data";

const PROBLEMS_SHOWN = 50;

type Mend = (remedy: Button) => void;

export async function openNote(app: App, path: string, line = 0, event?: MouseEvent): Promise<void> {
  const file = app.vault.getFileByPath(path);
  if (!file) return void new Notice(`${path} is not a note that Obsidian can open.`);
  const leaf = app.workspace.getLeaf(event ? Keymap.isModEvent(event) : false);
  await leaf.openFile(file, { active: true, eState: line ? { line: line - 1 } : undefined });
}

/** A date such as 1491-Mirtul-01 is kept on one line. */
export function showText(parent: HTMLElement, text: string): HTMLElement {
  text.split(/(\b\d{1,9}-[\p{L}\d]{1,30}-\d{1,3}\b[.,:]?)/u).forEach((part, at) => {
    if (at % 2) parent.createSpan({ cls: "vaultfate-unbroken", text: part });
    else parent.appendText(part);
  });
  return parent;
}

export function showLink(app: App, parent: HTMLElement, ref: Ref, line = 0): HTMLElement {
  const attr = { tabindex: 0, role: "link", "data-focus": `${ref.path}:${line}` };
  const link = showText(parent.createEl("a", { cls: "vaultfate-link", attr }), ref.title);
  link.addEventListener("click", (event) => void openNote(app, ref.path, line, event));
  link.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the editor that opens would get the key
    link.click();
  });
  return link;
}

export function showWords(app: App, parent: HTMLElement, words: Words): void {
  for (const { text, path, tone } of words) {
    if (path) showLink(app, parent, { path, title: text });
    else if (tone) parent.createEl("strong", { text, cls: `vaultfate-tone-${tone}` });
    else showText(parent, text);
  }
}

/** A heading starts with "## ". */
export function showLines(parent: HTMLElement, lines: string[], cls = "vaultfate-line"): void {
  for (const line of lines) {
    if (line.startsWith("## ")) parent.createDiv({ cls: "vaultfate-caption", text: line.slice(3) });
    else showText(parent.createDiv(cls), line);
  }
}

export function showProblems(app: App, parent: HTMLElement, problems: Problem[], mend: Mend): void {
  for (const { path, line, message, blocking, remedies } of problems.slice(0, PROBLEMS_SHOWN)) {
    const row = parent.createDiv("vaultfate-problem");
    const icon = row.createSpan(`vaultfate-icon vaultfate-tone-${blocking ? "bad" : "alert"}`);
    setIcon(icon, blocking ? "circle-alert" : "triangle-alert");
    const text = row.createDiv();
    const file = app.vault.getFileByPath(path);
    if (file) showLink(app, text, { path, title: `${file.basename}, line ${line}` }, line).title = path;
    else text.createDiv({ text: path });
    text.createDiv({ cls: "vaultfate-muted", text: message });
    showRemedies(text, remedies, mend);
  }
  const more = problems.length - PROBLEMS_SHOWN;
  if (more > 0) parent.createDiv({ cls: "vaultfate-muted", text: `And ${more} more.` });
}

export function showRefusal(app: App, parent: HTMLElement, refusal: Refusal, mend: Mend): HTMLElement {
  const box = parent.createDiv({ cls: "vaultfate-refusal", attr: { role: "alert" } });
  showProblems(app, box, refusal.problems, mend);
  showText(box.createDiv(), refusal.message);
  showRemedies(box, refusal.remedies, mend);
  return box;
}

function showRemedies(parent: HTMLElement, remedies: Button[], mend: Mend): void {
  const row = parent.createDiv("vaultfate-remedies");
  for (const remedy of remedies) showButton(row, remedy.label, () => mend(remedy));
}

/** What was written in each note's log, under its day. */
export function showEntries(app: App, parent: HTMLElement, days: Report["days"]): void {
  for (const { date, entries } of days) {
    if (date) parent.createDiv({ cls: "vaultfate-day", text: date });
    for (const { ref, words } of entries) {
      const row = parent.createDiv("vaultfate-entry");
      if (ref.path) showLink(app, row, ref);
      showWords(app, row.createDiv(), words);
    }
  }
}

/** It works once for a double click or a held key, which must not play two weeks or undo two. */
export function showButton(parent: HTMLElement, text: string, onClick: () => void, cls = ""): HTMLElement {
  const button = parent.createEl("button", { cls, text, attr: { type: "button", "data-focus": text } });
  button.addEventListener("click", (event) => event.detail < 2 && onClick());
  button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  return button;
}

export function iconButton(parent: HTMLElement, icon: string, label: string, onClick: () => void): HTMLElement {
  const button = showButton(parent, label, onClick, "clickable-icon");
  button.empty();
  setIcon(button, icon);
  setTooltip(button, label);
  return button;
}

/** Gives a way to put the keyboard back where it is now, though by then every element may be new. */
export function markFocus(within: HTMLElement): () => void {
  const active = within.doc.activeElement as HTMLElement | null;
  if (!active || !within.contains(active)) return () => undefined;
  const panel = active.closest<HTMLElement>(".vaultfate-panel");
  const same = () =>
    [...within.querySelectorAll<HTMLElement>("[data-focus]")].filter((each) => each.dataset.focus === active.dataset.focus);
  const nth = same().indexOf(active);
  return () => (active.isConnected ? active : (same()[nth] ?? same().at(-1) ?? panel))?.focus({ preventScroll: true });
}
