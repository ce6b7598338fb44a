import { ButtonComponent } from "obsidian";
import type { Answers } from "../engine/data";
import { showLink } from "../words";
import { Dialog } from "./dialog";

const percent = (share: number) => `${Math.round(share * 100)}%`;

export class ForecastDialog extends Dialog {
  private readonly results = createDiv("vaultfate-forecast");
  private running = false;
  private readonly closing = new AbortController();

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

  /** No click should wait for odds that nobody will see. */
  override onClose(): void {
    this.closing.abort();
  }

  private async forecast(rough = true): Promise<void> {
    if (this.running) return;
    this.running = true;
    this.results.empty();
    this.results.createDiv({ cls: "vaultfate-footnote", text: "Playing it out many times, on other dice…" });
    const bar = this.results.createEl("progress", { attr: { "aria-label": "Rolling", value: 0 } });
    const watch = { onProgress: (done: number) => (bar.value = done), signal: this.closing.signal };
    const answer = await this.ask("forecast", { ...this.values, rough }, watch);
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
