/** The methods that Obsidian adds to every element, and its icons. */

import { createElement, icons } from "lucide";
import type * as real from "obsidian";

function make(tag: string, info: DomElementInfo | string = {}, parent?: Node): HTMLElement {
  const { cls, text, attr, ...others } = typeof info === "string" ? { cls: info } : info;
  const element = (parent?.ownerDocument ?? document).createElement(tag);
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
  removeClass(this: Element, ...classes: string[]) {
    this.classList.remove(...classes);
  },
  hasClass(this: Element, name: string) {
    return this.classList.contains(name);
  },
  setAttr(this: Element, name: string, value: string | number | boolean | null) {
    if (value === null) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  },
  isShown(this: HTMLElement) {
    return !!this.offsetParent;
  },
  /** Unlike `instanceof`, this holds for an element of another window. */
  instanceOf(this: Node, type: new () => unknown) {
    const own = (this.win as unknown as Record<string, typeof type>)[type.name];
    return this instanceof type || (!!own && this instanceof own);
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

/** Each window has its own classes, and Obsidian adds to them all. */
export function enhance(win: typeof window): void {
  Object.assign(win.Node.prototype, added);
  Object.defineProperties(win.Node.prototype, {
    doc: { get(this: Node) { return this.ownerDocument ?? this; } },
    win: { get(this: Node) { return this.doc.defaultView; } },
  });
  const activate = () => Object.assign(window, { activeWindow: win, activeDocument: win.document });
  for (const event of ["focus", "pointerdown", "keydown"]) win.addEventListener(event, activate, true);
  activate();
}

enhance(window);
Object.assign(window, {
  createEl: make,
  createDiv: (info?: DomElementInfo | string) => make("div", info),
  createSpan: (info?: DomElementInfo | string) => make("span", info),
  createFragment(fill?: (fragment: DocumentFragment) => void) {
    const fragment = document.createDocumentFragment();
    fill?.(fragment);
    return fragment;
  },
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
