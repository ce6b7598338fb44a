/** The methods that Obsidian adds to every element, and its icons. */

import { createElement, icons } from "lucide";
import type * as real from "obsidian";

function make(tag: string, info: DomElementInfo | string = {}, parent?: Node): HTMLElement {
  const { cls, text, attr, ...others } = typeof info === "string" ? { cls: info } : info;
  const element = document.createElement(tag);
  if (cls) element.className = [cls].flat().join(" ");
  if (text) element.append(text);
  for (const [name, value] of Object.entries({ ...others, ...attr })) {
    if (typeof value !== "object" && value !== undefined) element.setAttribute(name, String(value));
  }
  return parent ? parent.appendChild(element) : element;
}

const added = {
  createEl(this: Node, tag: string, info?: DomElementInfo | string) {
    return make(tag, info, this);
  },
  createDiv(this: Node, info?: DomElementInfo | string) {
    return make("div", info, this);
  },
  createSpan(this: Node, info?: DomElementInfo | string) {
    return make("span", info, this);
  },
  createSvg(this: Node, tag: string, { cls, attr }: SvgElementInfo = {}) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    if (cls) element.classList.add(...[cls].flat()); // as in Obsidian, a space in one is an error
    for (const [name, value] of Object.entries(attr ?? {})) element.setAttribute(name, `${value}`);
    return this.appendChild(element);
  },
  empty(this: Element) {
    this.replaceChildren();
  },
  setText(this: Element, text: string | DocumentFragment) {
    this.replaceChildren(text);
  },
  appendText(this: Element, text: string) {
    this.append(text);
  },
  addClass(this: Element, ...classes: string[]) {
    this.classList.add(...classes);
  },
  toggleClass(this: Element, name: string, on: boolean) {
    this.classList.toggle(name, on);
  },
  toggle(this: HTMLElement, shown: boolean) {
    this.style.display = shown ? "" : "none";
  },
  setCssProps(this: HTMLElement, properties: Record<string, string>) {
    for (const [name, value] of Object.entries(properties)) this.style.setProperty(name, value);
  },
} satisfies Partial<Record<keyof HTMLElement, unknown>>;

Object.assign(Node.prototype, added);
Object.defineProperty(Node.prototype, "doc", { get: () => document });
Object.assign(window, {
  createDiv: (info?: DomElementInfo | string) => make("div", info),
  createFragment: () => document.createDocumentFragment(),
});

export const setIcon: typeof real.setIcon = (parent, name) => {
  const key = name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  if (!(key in icons)) throw new Error(`Lucide has no icon called ${name}.`);
  const icon = createElement(icons[key as keyof typeof icons]);
  icon.classList.add("svg-icon");
  parent.replaceChildren(icon);
};

export const setTooltip: typeof real.setTooltip = (element, tooltip) => {
  element.ariaLabel = element.title = tooltip;
};
