import { Setting } from "obsidian";
import type { Card } from "../engine/data";
import type { Game } from "../game";
import { Dialog } from "./dialog";

/** What the party did to one piece: a reason, then a click on its effect. */
export class DeedDialog extends Dialog {
  constructor(
    game: Game,
    private readonly card: Card,
  ) {
    super(game);
  }

  protected async show(): Promise<void> {
    const { path, title } = this.card;
    this.setTitle(title);
    this.keepDraft(`deed ${path}`);
    const about = await this.ask("about_deed", { path });
    if (!about) return;
    const why = this.field({ key: "why", name: "What did the party do?", example: "Bribed the gaoler" });
    why.settingEl.addClass("vaultfate-long");
    const choices = new Setting(this.body).setName("And so");
    choices.settingEl.addClass("vaultfate-long", "vaultfate-effects");
    why.controlEl.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault(); // its effect is still to be chosen
      choices.controlEl.querySelector("button")?.focus();
    });
    const deed = (command: string, effects?: string) => ({ command, path, ...this.values, effects });
    for (const { label, text } of about.triggers) {
      const { buttonEl } = this.button(text, () => ({ ...deed("fire"), label }), choices.controlEl);
      buttonEl.addClass("vaultfate-if");
    }
    if (about.mayTake) this.button("They take it", () => deed("take"), choices.controlEl);
    for (const { label, effect, tone } of about.effects) {
      const { buttonEl } = this.button(label, () => deed("act", effect), choices.controlEl);
      buttonEl.addClass(`vaultfate-tone-${tone}`);
    }
    const other = this.field({
      key: "other",
      name: "Or other effects",
      example: about.example,
    });
    other.settingEl.addClass("vaultfate-long");
    this.button("Apply", () => deed("act", this.values.other), other.controlEl).setCta();
  }
}
