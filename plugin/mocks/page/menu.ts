/** The menu of a right click. */

import { setIcon } from "./dom";
import { open } from "./modals";

class MenuItem {
  private readonly icon: HTMLElement;
  private readonly title: HTMLElement;

  constructor(private readonly row: HTMLElement) {
    this.icon = row.createDiv();
    this.title = row.createDiv();
  }

  setTitle(title: string): this {
    this.title.setText(title);
    return this;
  }

  setIcon(icon: string): this {
    setIcon(this.icon, icon);
    return this;
  }

  setSection(): this {
    return this;
  }

  setWarning(warning: boolean): this {
    this.row.toggleClass("is-warning", warning);
    return this;
  }

  onClick(callback: () => unknown): this {
    this.row.onclick = callback;
    return this;
  }
}

export class Menu {
  private readonly element = createDiv({ cls: "menu" });
  private readonly shown = new AbortController();

  addItem(describe: (item: MenuItem) => unknown): this {
    describe(new MenuItem(this.element.createDiv({ cls: "menu-item", attr: { role: "menuitem" } })));
    return this;
  }

  addSeparator(): this {
    this.element.createDiv("menu-separator");
    return this;
  }

  showAtMouseEvent(event: MouseEvent): void {
    event.preventDefault();
    this.showAtPosition({ x: event.clientX, y: event.clientY }, event.view?.document);
  }

  /** As in Obsidian, the focus stays where it is, and the menu takes the keys. */
  showAtPosition({ x, y }: { x: number; y: number }, doc = activeDocument): void {
    if (!this.element.children.length) return;
    doc.body.append(this.element);
    const { offsetWidth, offsetHeight, win } = this.element;
    const [left, top] = [Math.min(x, win.innerWidth - offsetWidth), Math.min(y, win.innerHeight - offsetHeight)];
    this.element.setCssProps({ "--x": `${left}px`, "--y": `${top}px` });
    open.push(this);
    const options = { capture: true, signal: this.shown.signal };
    this.element.addEventListener("click", () => this.close(), options);
    doc.addEventListener("pointerdown", ({ target }) => this.element.contains(target as Node) || this.close(), options);
    doc.addEventListener("keydown", (event) => this.press(event), options);
  }

  close(): void {
    if (!open.includes(this)) return;
    open.splice(open.indexOf(this), 1);
    this.shown.abort();
    this.element.remove();
  }

  private press(event: KeyboardEvent): void {
    if (!["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    const rows = [...this.element.querySelectorAll<HTMLElement>(".menu-item")];
    const at = rows.findIndex((row) => row.hasClass("selected"));
    if (event.key === "Enter") return rows[at]?.click();
    const next = rows.at(event.key === "ArrowUp" ? Math.max(at, 0) - 1 : (at + 1) % rows.length);
    for (const row of rows) row.toggleClass("selected", row === next);
  }
}
