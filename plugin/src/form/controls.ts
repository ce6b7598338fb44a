/** One field of a form: its label, its control, and what is said of its value. */

import { DropdownComponent, Setting, TextAreaComponent, TextComponent } from "obsidian";
import type { Field, Value } from "../engine/data";
import { showButton } from "../words";

/** With more choices than this, they aren't all laid out at once. */
const FEW = 8;

let lists = 0;

export interface Row {
  element: HTMLElement;
  /** For the day that a date means, or for what is wrong. */
  remark: HTMLElement;
}

export function showField(field: Field, value: Value, onChange: (value: Value) => void): Row {
  const element = createDiv("vaultfate-field");
  const { type, choices, many, label, help } = field;
  if (type === "flag") {
    showBox(element, "checkbox", { value: field.name, label, hint: help }, !!value, onChange);
  } else {
    const { settingEl, controlEl } = new Setting(element).setName(label).setDesc(help);
    const isOne = type === "choice" || (type === "note" && choices.length > 0);
    const areRadios = type === "choice" && choices.length <= FEW && (field.required || choices.some(({ hint }) => hint));
    settingEl.toggleClass("vaultfate-long", many || areRadios || type === "prose" || (type === "text" && label.endsWith("?")));
    if (many) showMany(controlEl, field, [value].flat().map(String), onChange, !isOne);
    else if (areRadios) showRadios(controlEl, field, String(value), onChange);
    else if (isOne) showDropdown(controlEl, field, String(value), onChange);
    else showSuggestions(element, field, showText(controlEl, field, String(value), onChange));
  }
  return { element, remark: element.createDiv("vaultfate-remark") };
}

function showText(parent: HTMLElement, field: Field, value: string, onChange: (value: string) => void): HTMLInputElement | HTMLTextAreaElement {
  const control = new (field.type === "prose" ? TextAreaComponent : TextComponent)(parent);
  // A suggestion's value may be a path, which is no thing to show.
  control.setPlaceholder(field.example).setValue(field.choices.find((each) => each.value === value)?.label ?? value);
  control.onChange((typed) => onChange(field.choices.find(({ label }) => label === typed)?.value ?? typed));
  const { inputEl } = control;
  inputEl.ariaLabel = inputEl.dataset.focus = field.label;
  if (field.type === "number") inputEl.inputMode = "numeric";
  if (field.choices.length) {
    const list = parent.createEl("datalist", { attr: { id: `vaultfate-list-${lists++}` } });
    for (const { label } of field.choices) list.createEl("option", { attr: { value: label } });
    inputEl.setAttribute("list", list.id);
  }
  return inputEl;
}

/** The keyboard has them in the field's own list. */
function showSuggestions(parent: HTMLElement, { choices }: Field, input: HTMLInputElement | HTMLTextAreaElement): void {
  const row = parent.createDiv("vaultfate-suggestions");
  for (const { label, hint } of choices.slice(0, FEW)) {
    const take = () => {
      input.value = label;
      input.dispatchEvent(new Event("input"));
      input.focus();
    };
    showButton(row, hint ? `${label} (${hint})` : label, take).tabIndex = -1;
  }
}

function showDropdown(parent: HTMLElement, field: Field, value: string, onChange: (value: string) => void): void {
  const control = new DropdownComponent(parent);
  const offers = (wanted: Value) => field.choices.some((choice) => choice.value === wanted);
  if ((!field.default || field.type === "note") && !offers("")) control.addOption("", "");
  if (value && !offers(value)) control.addOption(value, value);
  for (const choice of field.choices) control.addOption(choice.value, choice.label);
  control.setValue(value).onChange(onChange);
  control.selectEl.ariaLabel = control.selectEl.dataset.focus = field.label;
}

function showRadios(parent: HTMLElement, field: Field, value: string, onChange: (value: string) => void): void {
  const group = parent.createDiv({ cls: "vaultfate-boxes", attr: { role: "radiogroup", "aria-label": field.label } });
  const name = `vaultfate-list-${lists++}`;
  for (const choice of field.choices) {
    showBox(group, "radio", choice, choice.value === value, () => onChange(choice.value)).name = name;
  }
}

/** A box for each choice and, if it takes others too, a place to type those, one to a line. */
function showMany(parent: HTMLElement, field: Field, values: string[], onChange: (values: string[]) => void, isOpen: boolean): void {
  const offered = field.choices.map(({ value }) => value);
  const ticked = new Set(values.filter((value) => offered.includes(value)));
  let others = isOpen ? values.filter((value) => !ticked.has(value)) : [];
  const changed = () => onChange([...offered.filter((value) => ticked.has(value)), ...others]);
  const group = parent.createDiv({ cls: "vaultfate-boxes", attr: { role: "group", "aria-label": field.label } });
  group.toggleClass("vaultfate-scrolls", offered.length > 2 * FEW);
  for (const choice of field.choices) {
    showBox(group, "checkbox", choice, ticked.has(choice.value), (on) => {
      ticked[on ? "add" : "delete"](choice.value);
      changed();
    });
  }
  if (!isOpen) return;
  const label = offered.length ? `${field.label}: others` : field.label;
  const example = offered.length ? `Or in your own words${field.example && `: ${field.example}`}` : field.example;
  const area = showText(parent, { ...field, type: "prose", label, example, choices: [] }, others.join("\n"), (typed) => {
    others = typed.split("\n").filter((line) => line.trim());
    changed();
  });
  area.addClass("vaultfate-lines");
}

function showBox(
  parent: HTMLElement,
  type: "checkbox" | "radio",
  { value, label, hint }: Field["choices"][number],
  checked: boolean,
  onChange: (checked: boolean) => void,
): HTMLInputElement {
  const row = parent.createEl("label", "vaultfate-box");
  const box = row.createEl("input", { type, attr: { "data-focus": value } });
  box.checked = checked;
  box.addEventListener("change", () => onChange(box.checked));
  const words = row.createSpan({ text: label });
  if (hint) words.createSpan({ cls: "vaultfate-fact", text: ` ${hint}` });
  return box;
}
