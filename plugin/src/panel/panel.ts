/** The side panel. */

import { ButtonComponent, ItemView, setIcon, type WorkspaceLeaf } from "obsidian";
import { chooseFolder, chooseList } from "../dialogs/import";
import { NewDialog } from "../dialogs/new";
import type { Overview, Report, World } from "../engine/data";
import { without, type Game } from "../game";
import { iconButton, showLink, showProblems, showRefusal, showText, showWords } from "../words";
import { showCard, showWaiting } from "./cards";
import { showHeader, showWorlds } from "./header";
import { showFailure, showStarting, showWelcome } from "./states";

export const PANEL = "vaultfate";

export class Panel extends ItemView {
  private readonly folded = new Set<string>();
  private readonly whole = new Set<string>();
  /** Holds an overview, in columns if there is room. */
  private sheet = createDiv();

  constructor(
    leaf: WorkspaceLeaf,
    private readonly game: Game,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return PANEL;
  }

  getDisplayText(): string {
    return "Vaultfate";
  }

  override getIcon(): string {
    return "dices";
  }

  override onOpen(): Promise<void> {
    this.contentEl.addClass("vaultfate", "vaultfate-panel");
    this.registerEvent(this.game.on("change", () => this.redraw()));
    this.registerEvent(this.game.on("progress", () => this.showWork()));
    this.redraw();
    return Promise.resolve();
  }

  private showWork(): void {
    const { working, overview, failure } = this.game;
    this.contentEl.ariaBusy = String(!failure && (working > 0 || !overview));
  }

  /** Keeps the keyboard's place and the scroll, though every element is new. */
  private redraw(): void {
    const panel = this.contentEl;
    const targets = () => [...panel.querySelectorAll<HTMLElement>("[data-focus]")];
    const focused = targets().find((target) => target === panel.doc.activeElement);
    const same = () => targets().filter((t) => t.dataset.focus === focused?.dataset.focus);
    const [nth, scroll] = [focused ? same().indexOf(focused) : -1, panel.scrollTop];
    panel.empty();
    panel.createDiv("vaultfate-working");
    const { failure, overview } = this.game;
    if (failure) showFailure(this.game, panel, failure);
    else if (overview) this.showOverview(overview);
    else showStarting(panel);
    this.showWork();
    same()[nth]?.focus({ preventScroll: true });
    panel.scrollTop = scroll;
  }

  private showOverview(overview: Overview): void {
    const { game } = this;
    const panel = (this.sheet = this.contentEl.createDiv("vaultfate-sheet"));
    const { world, worlds, problems } = overview;
    if (world) showHeader(game, panel, overview, world);
    else if (worlds.length > 1) showWorlds(game, panel, overview);
    else if (!worlds.length && !problems.some((p) => p.blocking)) showWelcome(game, panel);
    this.showRefusal();
    const others = without(problems, game.refusal?.problems);
    if (others.length) showProblems(this.app, this.section("Problems", others.length), others);
    if (world?.waiting.length) {
      this.list("Waiting for you", world.waiting, 6, (list, one) => showWaiting(game, list, one));
    }
    this.showNews(game.report, world?.recent ?? []);
    if (world) this.showPieces(world);
  }

  private showRefusal(): void {
    const { game } = this;
    if (!game.refusal) return;
    const { request, problems } = game.refusal;
    const box = showRefusal(this.app, this.sheet, game.refusal);
    iconButton(box, "x", "Dismiss", () => game.dismiss());
    const broken = game.overview?.problems.some((p) => p.blocking) && problems.length > 0;
    if (request.command === "advance" && broken && !request.skip_broken) {
      new ButtonComponent(box)
        .setButtonText("Skip broken notes")
        .onClick(() => void (game.working || game.play({ ...request, skip_broken: true })));
    }
  }

  /** An advance is told in words, with its rolls a click away. */
  private showNews(report: Report | undefined, recent: World["recent"]): void {
    // `recent` goes back to where a paused jump first set out, but this click played only these days.
    const played = new Set(report?.movedTime ? report.days.map(({ date }) => date) : []);
    const story = recent.filter(({ date }) => !report || played.has(date));
    if (!report && !story.length) return;
    const title = report ? "What just happened" : "The last advance";
    const box = this.section(title).createDiv({ cls: "vaultfate-report", attr: { role: "status" } });
    if (report?.label) showText(box.createDiv("vaultfate-report-title"), report.label);
    this.some(title, box, story, 3, (_, { words }) => showWords(this.app, box.createDiv("vaultfate-entry"), words));
    if (report) this.showReport(box, report);
  }

  private showReport(box: HTMLElement, { label, movedTime, days, messages, problems }: Report): void {
    for (const text of messages) box.createDiv({ cls: "vaultfate-muted", text });
    showProblems(this.app, box, without(problems, this.game.overview?.problems));
    const rows = days.flatMap(({ date, entries }) => entries.map((entry) => ({ ...entry, date })));
    let day = "";
    this.some(label, box, rows, movedTime ? 0 : 5, (_, { date, ref, words }) => {
      if (date !== day) box.createDiv({ cls: "vaultfate-day", text: (day = date) });
      const row = box.createDiv("vaultfate-entry");
      showLink(this.app, row, ref);
      showWords(this.app, row.createDiv(), words);
    });
  }

  private showPieces({ sections }: World): void {
    for (const { title, cards } of sections) {
      this.list(title, cards, 30, (list, card) => showCard(this.game, list, card));
    }
    if (sections.length) return;
    const box = this.sheet.createDiv("vaultfate-state");
    const text = "Nothing is in play yet. A thread is one possible adventure.";
    box.createDiv({ cls: "vaultfate-muted", text });
    new ButtonComponent(box)
      .setButtonText("Add a thread")
      .onClick(() => new NewDialog(this.game).open());
    new ButtonComponent(box).setButtonText("Import a list of hooks").onClick(() => chooseList(this.game));
    new ButtonComponent(box).setButtonText("Import a folder of quests").onClick(() => chooseFolder(this.game));
    box.createDiv({ cls: "vaultfate-fact", text: "Or right-click any note of yours, and put it in play." });
  }

  private list<T>(title: string, items: T[], most: number, show: Show<T>): void {
    this.some(title, this.section(title, items.length), items, most, show);
  }

  /** A long list is cut short until the GM asks for the rest. */
  private some<T>(key: string, parent: HTMLElement, items: T[], most: number, show: Show<T>): void {
    const shown = this.whole.has(key) || items.length <= most + 1 ? items : items.slice(0, most);
    for (const item of shown) show(parent, item);
    if (shown === items) return;
    const text = most ? `Show ${items.length - most} more` : "Show the rolls";
    const more = parent.createEl("button", { cls: "clickable-icon vaultfate-more", text });
    more.addEventListener("click", () => {
      const place = this.stops().indexOf(more);
      this.whole.add(key);
      this.redraw();
      this.stops()[place]?.focus({ preventScroll: true }); // the first of what it revealed
    });
  }

  private stops(): HTMLElement[] {
    return [...this.contentEl.querySelectorAll<HTMLElement>("a, button, summary")];
  }

  private section(title: string, count?: number): HTMLElement {
    const details = this.sheet.createEl("details", "vaultfate-section");
    details.open = !this.folded.has(title);
    details.addEventListener("toggle", () => this.folded[details.open ? "delete" : "add"](title));
    const summary = details.createEl("summary", { attr: { "data-focus": title } });
    setIcon(summary.createSpan("vaultfate-icon"), "chevron-right");
    summary.createSpan({ text: title });
    if (count) summary.createSpan({ cls: "vaultfate-count", text: String(count) });
    return details.createDiv("vaultfate-list");
  }
}

type Show<T> = (parent: HTMLElement, item: T) => void;
