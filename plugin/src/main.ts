import { Notice, Plugin, setIcon, setTooltip } from "obsidian";
import { addCommands, addMenus } from "./commands";
import type { Report } from "./engine/data";
import { Game } from "./game";
import { Panel, PANEL } from "./panel/panel";

export default class Vaultfate extends Plugin {
  override onload(): void {
    const game = new Game(this);
    const showPanel = () => this.showPanel();
    this.registerView(PANEL, (leaf) => new Panel(leaf, game));
    this.addRibbonIcon("dices", "Show the game world", showPanel);
    addCommands(this, game, showPanel);
    addMenus(this, game);
    this.showDate(game);
    this.registerEvent(game.on("report", (report) => this.announce(report as Report)));
    this.register(() => game.stop());
    this.app.workspace.onLayoutReady(() => game.start());
  }

  override onUserEnable(): void {
    this.showPanel();
  }

  private showPanel(): void {
    void this.app.workspace.ensureSideLeaf(PANEL, "right", { reveal: true });
  }

  private showDate(game: Game): void {
    const item = this.addStatusBarItem();
    item.addClass("mod-clickable", "vaultfate-status");
    item.addEventListener("click", () => this.showPanel());
    const redraw = () => {
      const world = game.overview?.world;
      const text = game.failure ? "Vaultfate has stopped" : world?.today;
      item.empty();
      item.toggle(!!text);
      if (!text) return;
      setIcon(item.createSpan("vaultfate-icon"), game.failure ? "circle-alert" : "dices");
      item.createSpan({ text });
      setTooltip(item, game.failure ?? world?.nextCheck ?? "", { placement: "top" });
    };
    this.registerEvent(game.on("change", redraw));
    redraw();
  }

  /** A box may be ticked, or a dialog used, while the panel is out of sight. */
  private announce({ label, messages, problems }: Report): void {
    const panels = this.app.workspace.getLeavesOfType(PANEL);
    if (panels.some(({ view }) => view instanceof Panel && view.contentEl.offsetParent)) return;
    const warnings = problems.map(({ path, message }) => `${path}: ${message}`);
    new Notice([label, ...messages, ...warnings].filter(Boolean).join("\n"));
  }
}
