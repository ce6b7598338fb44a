/** What is shown under a form: what its command would do, or the page of one that only looks. */

import type { App } from "obsidian";
import type { Button, Form, Page } from "../engine/data";
import { showLines, showProblems, showWords } from "../words";

export function showPreview(app: App, parent: HTMLElement, preview: NonNullable<Form["preview"]>, mend: (remedy: Button) => void): void {
  const box = parent.createDiv("vaultfate-quote");
  box.createDiv({ cls: "vaultfate-caption", text: "What this will do" });
  showLines(box, preview.lines.filter(Boolean));
  showProblems(app, box, preview.problems, mend);
}

export function showPage(app: App, parent: HTMLElement, page: Page, mend: (remedy: Button) => void): void {
  showLines(parent, page.lines);
  for (const { title, columns, rows } of page.tables) {
    parent.createDiv({ cls: "vaultfate-caption", text: title });
    const table = parent.createEl("table", "vaultfate-table");
    const head = table.createEl("tr");
    for (const text of columns) head.createEl("th", { text });
    for (const cells of rows) {
      const row = table.createEl("tr");
      for (const { share, ...words } of cells) {
        const cell = row.createEl("td");
        showWords(app, cell, [words]);
        if (share) cell.createDiv(`vaultfate-share vaultfate-tone-${words.tone}`).setCssProps({ "--width": `${share * 100}%` });
      }
    }
  }
  showProblems(app, parent, page.problems, mend);
  showLines(parent, page.footer, "vaultfate-footnote");
}
