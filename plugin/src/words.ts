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

export function showLink(app: App, parent: HTMLElement, ref: Ref, line = 0): HTMLElement {
  const attr = { tabindex: 0, role: "link", "data-focus": `${ref.path}:${line}` };
  const link = parent.createEl("a", { cls: "vaultfate-link", text: ref.title, attr });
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
    else parent.appendText(text);
  }
}

export function showProblems(app: App, parent: HTMLElement, problems: Problem[]): void {
  for (const { path, line, message, blocking } of problems.slice(0, PROBLEMS_SHOWN)) {
    const row = parent.createDiv("vaultfate-problem");
    const icon = row.createSpan(`vaultfate-icon vaultfate-tone-${blocking ? "bad" : "alert"}`);
    setIcon(icon, blocking ? "circle-alert" : "triangle-alert");
    const text = row.createDiv();
    const title = `${path.replace(/\.md$/i, "")}, line ${line}`;
    if (app.vault.getFileByPath(path)) showLink(app, text, { path, title }, line);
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
