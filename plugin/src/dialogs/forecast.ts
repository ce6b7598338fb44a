import { ButtonComponent } from "obsidian";
import type { Answers } from "../engine/data";
import { showLink } from "../words";
import { Dialog } from "./dialog";

/** About what it takes to start the engine again. */
const RESTART_MS = 5000;

const percent = (share: number) => `${Math.round(share * 100)}%`;

export class ForecastDialog extends Dialog {
  private readonly results = createDiv("vaultfate-forecast");
  private running = false;
  private msLeft = 0;

  protected async show(): Promise<void> {
    this.setTitle("Forecast");
    const about = "If the party does nothing. No note is changed.";
    const span = this.field({ key: "span", name: "Look ahead", about, value: "8 weeks" });
    new ButtonComponent(span.controlEl)
      .setButtonText("Forecast")
      .setCta()
      .onClick(() => void this.forecast());
    this.body.append(this.results);
    await this.forecast();
  }

  /** The engine can't be interrupted, and no click should wait for odds that nobody will see. */
  override onClose(): void {
    if (this.running && this.msLeft > RESTART_MS) this.game.start();
  }

  private async forecast(rough = true): Promise<void> {
    if (this.running) return;
    this.running = true;
    this.results.empty();
    this.results.createDiv({ cls: "vaultfate-footnote", text: "Playing it out many times, on other dice…" });
    const bar = this.results.createEl("progress", { attr: { "aria-label": "Rolling", value: 0 } });
    let began = (this.msLeft = 0);
    const listener = this.game.on("progress", (done) => {
      if (typeof done !== "number") return;
      bar.value = done;
      if (done) this.msLeft = ((performance.now() - began) * (1 - done)) / done;
      else began = performance.now();
    });
    const answer = await this.ask("forecast", { ...this.values, rough });
    this.game.offref(listener);
    this.results.empty();
    this.running = false;
    if (answer) this.showOdds(answer);
  }

  private showOdds({ caption, rough, sections }: Answers["forecast"]): void {
    for (const { title, rows } of sections) {
      this.results.createDiv({ cls: "vaultfate-caption", text: title });
      for (const { ref, text, shares } of rows) {
        const row = this.results.createDiv("vaultfate-odds");
        showLink(this.app, row, ref);
        const bar = shares.length ? row.createDiv("vaultfate-shares") : undefined;
        const legend = row.createDiv({ cls: "vaultfate-legend", text });
        for (const { label, share, tone } of shares.filter(({ share }) => share > 0)) {
          const cls = `vaultfate-tone-${tone}`;
          bar?.createDiv(cls).setCssProps({ "--width": `${share * 100}%` });
          legend.createSpan({ cls, text: `${label} ${share < 0.005 ? "under 1%" : percent(share)}` });
        }
      }
    }
    this.results.createDiv({ cls: "vaultfate-footnote", text: caption });
    if (!rough) return;
    new ButtonComponent(this.results.createDiv("modal-button-container"))
      .setButtonText("Sharpen the odds")
      .onClick(() => void this.forecast(false));
  }
}
