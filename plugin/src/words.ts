/** Showing text, links and problems. Nothing that a note holds is ever taken as markup. */

import { Keymap, Notice, setIcon, setTooltip, type App } from "obsidian";
import type { Problem, Ref, Refusal, Words } from "./engine/data";

const PROBLEMS_SHOWN = 50;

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

export function showProblems(app: App, parent: HTMLElement, problems: Problem[]): void {
  for (const { path, line, message, blocking } of problems.slice(0, PROBLEMS_SHOWN)) {
    const row = parent.createDiv("vaultfate-problem");
    const icon = row.createSpan(`vaultfate-icon vaultfate-tone-${blocking ? "bad" : "alert"}`);
    setIcon(icon, blocking ? "circle-alert" : "triangle-alert");
    const text = row.createDiv();
    const file = app.vault.getFileByPath(path);
    if (file) showLink(app, text, { path, title: `${file.basename}, line ${line}` }, line).title = path;
    else text.createDiv({ text: path });
    text.createDiv({ cls: "vaultfate-muted", text: message });
  }
  const more = problems.length - PROBLEMS_SHOWN;
  if (more > 0) parent.createDiv({ cls: "vaultfate-muted", text: `And ${more} more.` });
}

export function showRefusal(app: App, parent: HTMLElement, refusal: Refusal): HTMLElement {
  const box = parent.createDiv({ cls: "vaultfate-refusal", attr: { role: "alert" } });
  showProblems(app, box, refusal.problems);
  box.createDiv({ text: refusal.message });
  return box;
}

/** A real button, so that the keyboard reaches it. */
export function iconButton(
  parent: HTMLElement,
  icon: string,
  label: string,
  onClick: () => void,
): HTMLElement {
  const attr = { type: "button", "data-focus": label };
  const button = parent.createEl("button", { cls: "clickable-icon", attr });
  setIcon(button, icon);
  setTooltip(button, label);
  button.addEventListener("click", onClick);
  return button;
}
