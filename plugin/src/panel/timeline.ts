/** The Chronicle and what is scheduled, in the world's own calendar. */

import { DropdownComponent } from "obsidian";
import type { Timeline } from "../engine/data";
import type { Game } from "../game";
import { markFocus, showButton, showWords } from "../words";

const DAYS_AT_ONCE = 60;

export class TimelineTab {
  readonly element = createDiv("vaultfate-timeline");
  private about = "";
  private most = DAYS_AT_ONCE;

  constructor(private readonly game: Game) {}

  async refresh(): Promise<void> {
    const { timeline } = await this.game.request({ want: "timeline", about: this.about, most: this.most });
    if (!timeline) return;
    const restoreFocus = markFocus(this.element);
    this.element.empty();
    this.show(timeline);
    restoreFocus();
  }

  private show({ days, subjects, more }: Timeline): void {
    const choice = new DropdownComponent(this.element).addOption("", "Everything");
    choice.selectEl.ariaLabel = choice.selectEl.dataset.focus = "Narrow the timeline";
    for (const { path, title } of subjects) choice.addOption(path, title);
    choice.setValue(this.about).onChange((path) => {
      [this.about, this.most] = [path, DAYS_AT_ONCE];
      void this.refresh();
    });
    for (const { date, away, ahead, lines } of days) {
      const day = this.element.createDiv("vaultfate-moment");
      day.toggleClass("is-ahead", ahead);
      day.toggleClass("is-today", !away);
      const top = day.createDiv("vaultfate-date");
      top.createSpan({ cls: "vaultfate-day", text: date });
      top.createSpan({ cls: "vaultfate-fact", text: away || "today" });
      for (const words of lines) showWords(this.game.app, day.createDiv("vaultfate-muted"), words);
    }
    if (!more) return;
    showButton(this.element, "Show more days", () => {
      this.most += DAYS_AT_ONCE;
      void this.refresh();
    });
  }
}
