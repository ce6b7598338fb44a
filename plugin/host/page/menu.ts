/** The menu of a right click. */

import { setIcon } from "./dom";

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

  onClick(callback: () => unknown): this {
    this.row.onclick = callback;
    return this;
  }
}

export class Menu {
  private readonly element = createDiv({ cls: "menu" });

  addItem(describe: (item: MenuItem) => unknown): this {
    describe(new MenuItem(this.element.createDiv({ cls: "menu-item", attr: { role: "menuitem" } })));
    return this;
  }

  showAtMouseEvent(event: MouseEvent): void {
    if (!this.element.children.length) return;
    event.preventDefault();
    document.body.append(this.element);
    this.element.setCssProps({ "--x": `${event.clientX}px`, "--y": `${event.clientY}px` });
    for (const name of ["click", "keydown", "contextmenu"]) {
      addEventListener(name, () => this.element.remove(), { once: true, capture: name !== "click" });
    }
  }
}
