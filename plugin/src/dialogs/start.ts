import { showProblems } from "../words";
import { Dialog } from "./dialog";

export class StartDialog extends Dialog {
  protected async show(): Promise<void> {
    this.setTitle("Start a world");
    const about = await this.ask("about_start");
    if (!about) return;
    const { calendars } = about;
    const text = "This makes a world note called Fate and its ledger, and changes no note of yours.";
    this.body.createDiv({ cls: "vaultfate-intro", text });
    showProblems(this.app, this.body, about.problems);
    if (this.game.overview?.worlds.length) {
      this.field({ key: "name", name: "Name", about: "It gets a folder of this name." });
    }
    const suggestDate = () => {
      const chosen = calendars.find(({ value }) => value === this.values.calendar);
      today.controlEl.querySelector("input")?.setAttribute("placeholder", chosen?.today ?? "");
    };
    const choices = calendars.map(({ value, title }): [string, string] => [value, title]);
    this.field({ key: "calendar", name: "Calendar", choices }, this.body, suggestDate);
    const today = this.field({ key: "today", name: "Today", about: "The date in your game." });
    suggestDate();
    this.field({ key: "party_level", name: "Party level", about: "From 1 to 20.", value: "1" });
    this.field({ key: "seed", name: "Seed", about: "All the dice follow from it.", example: "Random" });
    this.button("Start", () => ({ command: "init", ...this.values })).setCta();
  }
}
