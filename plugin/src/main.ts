import { Notice, Plugin, setIcon, setTooltip } from "obsidian";
import { perform } from "./actions";
import { addCommands, addMenus } from "./commands";
import { Game } from "./game";
import { Panel, PANEL } from "./panel/panel";
import { showButton } from "./words";

const NOTICE_MS = 10_000;

export default class Vaultfate extends Plugin {
  private notice?: Notice;

  override onload(): void {
    const game = new Game(this);
    this.registerView(PANEL, (leaf) => new Panel(leaf, game));
    this.addRibbonIcon("dices", "Show the game world", () => void this.showPanel());
    addCommands(this, game, (part) => void this.showPanel(part));
    addMenus(this, game);
    this.showDate(game);
    this.registerEvent(game.on("report", () => this.announce(game)));
    this.registerEvent(game.on("refusal", () => void this.showPanel("refusal")));
    this.register(() => {
      game.trigger("unload");
      game.stop();
      this.notice?.hide();
    });
    this.app.workspace.onLayoutReady(() => game.start());
  }

  override onUserEnable(): void {
    void this.showPanel();
  }

  private async showPanel(part?: Parameters<Panel["reveal"]>[0]): Promise<void> {
    await this.app.workspace.ensureSideLeaf(PANEL, "right", { reveal: true });
    if (part) this.panels()[0]?.reveal(part);
  }

  private panels(): Panel[] {
    return this.app.workspace.getLeavesOfType(PANEL).flatMap(({ view }) => (view instanceof Panel ? [view] : []));
  }

  private showDate(game: Game): void {
    const item = this.addStatusBarItem();
    item.addClass("mod-clickable", "vaultfate-status");
    item.addEventListener("click", () => void this.showPanel());
    const redraw = () => {
      const world = game.overview?.world;
      const text = game.failure ? "Vaultfate has stopped" : world?.today;
      item.empty();
      item.toggle(!!text);
      if (!text) return;
      setIcon(item.createSpan("vaultfate-icon"), game.failure ? "circle-alert" : "dices");
      item.createSpan({ text });
      setTooltip(item, game.failure ?? world?.outlook ?? "", { placement: "top" });
    };
    this.registerEvent(game.on("change", redraw));
    redraw();
  }

  /** The panel may be closed, or scrolled far from where it tells what happened. */
  private announce(game: Game): void {
    this.notice?.hide();
    if (!game.report || this.panels().some((panel) => panel.showsReport())) return;
    const { label, messages, problems } = game.report;
    const warnings = problems.map(({ path, message }) => `${path}: ${message}`);
    const fragment = createFragment();
    const box = fragment.createDiv("vaultfate-notice");
    box.createDiv({ text: [label, ...[...messages, ...warnings].slice(0, 3)].filter(Boolean).join("\n") });
    const undo = game.overview?.world?.steps.find(({ seen }) => seen?.undo === label);
    if (undo) showButton(box, "Undo", () => perform(game, undo));
    this.notice = new Notice(fragment, NOTICE_MS);
  }
}
