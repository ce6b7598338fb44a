import { TextComponent } from "obsidian";
import type { World } from "../engine/data";
import type { Game } from "../game";
import { Dialog } from "./dialog";

export class AdvanceDialog extends Dialog {
  /** By thread: whether it is picked, and the total that the GM rolled. */
  private readonly picks = new Map<string, { box: HTMLInputElement; total: TextComponent }>();

  constructor(
    game: Game,
    private readonly world: World,
  ) {
    super(game);
  }

  protected show(): void {
    const { today, resting } = this.world;
    this.setTitle(`Advance from ${today}`);
    this.keepDraft(`advance ${this.world.path} ${today}`);
    const about = "If blank, to the next check day.";
    this.field({ key: "span", name: "By", about, example: "3 weeks" });
    this.field({ key: "to", name: "Or to a date" });
    this.field({
      key: "spent_on",
      name: "What the party did",
      about: "For the Chronicle.",
      example: "Sailing north",
    });
    this.field({
      key: "at_a_twist",
      name: "At a twist",
      choices: [
        ["pause", "Pause"],
        ["run on", "Run on"],
      ],
    });
    if (resting.length) {
      const rules = resting.map(({ path, title }): [string, string] => [path, title]);
      this.field({ key: "with", name: "Also play", choices: [["", "Nothing more"], ...rules] });
    }
    this.showPicks();
    this.button("Advance", () => {
      const picked = [...this.picks].filter(([, { box }]) => box.checked);
      const picks = Object.fromEntries(picked.map(([path, { total }]) => [path, total.getValue()]));
      return { command: "advance", seen: today, picks, ...this.values };
    }).setCta();
  }

  private showPicks(): void {
    if (!this.world.picks.length) return;
    const part = this.body.createDiv("vaultfate-part");
    part.createDiv({ text: "Picks and real dice" });
    part.createDiv({
      cls: "vaultfate-fact",
      text:
        "A ticked thread is checked on the first check day. Give a total to use your own dice. " +
        "For a high or a low d10, roll two and keep that one.",
    });
    const list = part.createDiv("vaultfate-picks");
    for (const { path, title, picked, total: rolled, dice } of this.world.picks) {
      const row = list.createDiv();
      const label = row.createEl("label");
      const box = label.createEl("input", { type: "checkbox" });
      label.appendText(title);
      box.checked = box.disabled = picked; // picked in the world note, and unpicked there
      row.createSpan({ cls: "vaultfate-fact", text: dice });
      const total = new TextComponent(row).setPlaceholder(rolled ? String(rolled) : "2–20");
      total.inputEl.ariaLabel = `Total for ${title}`;
      total.inputEl.inputMode = "numeric";
      // Dice that were rolled at the table are part of the draft too.
      const key = `pick ${path}`;
      const keep = () => (box.checked ? (this.values[key] = total.getValue()) : delete this.values[key]);
      total.setValue(this.values[key] ?? "");
      box.checked ||= key in this.values;
      box.addEventListener("change", keep);
      total.onChange((typed) => {
        box.checked ||= typed.trim() !== "";
        keep();
      });
      this.picks.set(path, { box, total });
    }
  }
}
