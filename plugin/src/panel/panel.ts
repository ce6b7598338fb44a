/** The side panel. */

import { ItemView, setIcon, type WorkspaceLeaf } from "obsidian";
import { perform } from "../actions";
import type { Button, Overview, World } from "../engine/data";
import { without, type Game } from "../game";
import { iconButton, markFocus, showButton, showEntries, showLines, showProblems, showRefusal, showWords } from "../words";
import { fits, showCard, showWaiting } from "./cards";
import { showHeader, showSample, showWorlds } from "./header";
import { limitTabs, moveByArrow } from "./keys";
import { showEmpty, showFailure, showStarting, showWelcome } from "./states";
import { TimelineTab } from "./timeline";

export const PANEL = "vaultfate";

type Show<T> = (parent: HTMLElement, item: T) => void;

export class Panel extends ItemView {
  private readonly folded = new Set<string>();
  private readonly whole = new Set<string>();
  private readonly search = createEl("input", {
    cls: "vaultfate-search",
    type: "text",
    attr: { placeholder: "Search the pieces", "aria-label": "Search the pieces" },
  });
  private readonly pieces = createDiv("vaultfate-pieces");
  private readonly timeline: TimelineTab;
  private tab: "In play" | "Timeline" = "In play";

  constructor(
    leaf: WorkspaceLeaf,
    private readonly game: Game,
  ) {
    super(leaf);
    this.timeline = new TimelineTab(game);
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
    const panel = this.contentEl;
    panel.addClass("vaultfate", "vaultfate-panel");
    panel.tabIndex = -1;
    panel.addEventListener("keydown", (event) => moveByArrow(panel, event));
    panel.addEventListener("focusin", () => limitTabs(panel));
    this.search.addEventListener("input", () => this.showPieces());
    this.registerEvent(this.game.on("change", () => this.redraw()));
    this.registerEvent(this.game.on("progress", () => this.showWork()));
    this.redraw();
    return Promise.resolve();
  }

  reveal(part: "timeline" | "search" | "refusal"): void {
    if (part === "refusal") return this.contentEl.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
    this.choose(part === "timeline" ? "Timeline" : "In play");
    this.contentEl.querySelector(".vaultfate-tabs")?.scrollIntoView();
    if (part === "search") this.search.focus();
  }

  /** Whether the GM can see, without scrolling, what just happened and the way to undo it. */
  showsReport(): boolean {
    const { top, bottom } = this.contentEl.getBoundingClientRect();
    return [".vaultfate-tools", "[role=status] > *"].every((selector) => {
      const box = this.contentEl.querySelector(selector)?.getBoundingClientRect();
      return !!box?.height && box.bottom >= top && box.bottom <= bottom;
    });
  }

  private choose(tab: Panel["tab"]): void {
    this.tab = tab;
    this.redraw();
  }

  private showWork(): void {
    const { working, stale, failure } = this.game;
    this.contentEl.ariaBusy = String(!failure && (working > 0 || stale));
  }

  /** Keeps the keyboard's place and the scroll, though every element is new. */
  private redraw(): void {
    const panel = this.contentEl;
    const [restoreFocus, scroll] = [markFocus(panel), panel.scrollTop];
    panel.empty();
    panel.createDiv("vaultfate-working");
    const { failure, overview } = this.game;
    if (failure) showFailure(this.game, panel, failure);
    else if (overview) this.showOverview(panel.createDiv("vaultfate-sheet"), overview);
    else showStarting(panel);
    this.showWork();
    restoreFocus();
    limitTabs(panel);
    panel.scrollTop = scroll;
  }

  private showOverview(sheet: HTMLElement, overview: Overview): void {
    const { game } = this;
    const { world, worlds, problems } = overview;
    const first = sheet.createDiv();
    showSample(game, first, overview);
    if (world) showHeader(game, first, overview, world);
    else if (worlds.length > 1) showWorlds(game, first, overview);
    else if (!worlds.length && !problems.some((p) => p.blocking)) showWelcome(game, first);
    if (game.refusal) {
      const box = showRefusal(this.app, first, game.refusal, (remedy) => this.mend(remedy));
      iconButton(box, "x", "Dismiss", () => game.dismiss());
    }
    this.showNews(first, world?.recent ?? []);
    const others = without(problems, game.refusal?.problems);
    if (others.length) showProblems(this.app, this.section(first, "Problems", others.length), others, (remedy) => this.mend(remedy));
    if (!world) return;
    if (world.waiting.length) this.list(first, "Waiting for you", world.waiting, 6, (list, one) => showWaiting(game, list, one));
    this.showTabs(sheet.createDiv(), world);
  }

  private mend(remedy: Button): void {
    const refused = this.game.refusal?.action;
    if (remedy.command) perform(this.game, remedy);
    else if (refused) perform(this.game, { ...refused, values: { ...refused.values, ...remedy.values } });
  }

  /** An advance is told in words, with its rolls a click away. */
  private showNews(parent: HTMLElement, recent: World["recent"]): void {
    const { report, overview } = this.game;
    // `recent` goes back to where a paused jump first set out, but this click played only these days.
    const played = new Set(report?.movedTime ? report.days.map(({ date }) => date) : []);
    const story = recent.filter(({ date }) => !report || played.has(date));
    if (!report && !story.length) return;
    const title = report ? "What just happened" : "The last advance";
    const box = this.section(parent, title).createDiv({ cls: "vaultfate-report", attr: { role: "status" } });
    if (report?.label) showLines(box, [report.label], "vaultfate-report-title");
    if (report?.deeds.length) {
      showEntries(this.app, box, [{ date: "", entries: report.deeds }]);
      if (story.length) box.createDiv({ cls: "vaultfate-day", text: "Meanwhile" });
    }
    this.some(title, box, story.sort((a, b) => +b.turn - +a.turn), 4, (_, { words }) => showWords(this.app, box.createDiv("vaultfate-entry"), words));
    if (!report) return;
    this.some(`said ${report.label}`, box, report.messages, 4, (_, line) => showLines(box, [line], "vaultfate-muted"));
    showProblems(this.app, box, without(report.problems, overview?.problems), (remedy) => this.mend(remedy));
    const count = report.days.flatMap(({ entries }) => entries).length;
    if (!count || this.whole.has(report.label) || (!report.movedTime && count <= 5)) showEntries(this.app, box, report.days);
    else this.offerMore(report.label, box, report.movedTime ? "Show the rolls" : "Show each change");
  }

  private showTabs(parent: HTMLElement, world: World): void {
    const tabs = parent.createDiv({ cls: "vaultfate-tabs", attr: { role: "tablist" } });
    for (const tab of ["In play", "Timeline"] as const) {
      const button = showButton(tabs, tab, () => this.choose(tab), "clickable-icon");
      [button.role, button.ariaSelected] = ["tab", String(tab === this.tab)];
    }
    if (this.tab === "Timeline") {
      parent.append(this.timeline.element);
      void this.timeline.refresh();
    } else if (world.sections.length) {
      parent.append(this.search, this.pieces);
      this.showPieces();
    } else showEmpty(this.game, parent);
  }

  private showPieces(): void {
    const search = this.search.value.trim();
    this.pieces.empty();
    for (const { title, cards } of this.game.overview?.world?.sections ?? []) {
      const found = search ? cards.filter((card) => fits(card, search)) : cards;
      if (found.length) this.list(this.pieces, title, found, 30, (list, card) => showCard(this.game, list, card), !!search);
    }
    if (!this.pieces.children.length) this.pieces.createDiv({ cls: "vaultfate-footnote", text: "No piece fits that." });
    limitTabs(this.pieces);
  }

  private list<T>(parent: HTMLElement, title: string, items: T[], most: number, show: Show<T>, unfolded = false): void {
    this.some(title, this.section(parent, title, items.length, unfolded), items, most, show);
  }

  /** A long list is cut short until the GM asks for the rest. */
  private some<T>(key: string, parent: HTMLElement, items: T[], most: number, show: Show<T>): void {
    const shown = this.whole.has(key) || items.length <= most + 1 ? items : items.slice(0, most);
    for (const item of shown) show(parent, item);
    if (shown !== items) this.offerMore(key, parent, `Show ${items.length - most} more`);
  }

  private offerMore(key: string, parent: HTMLElement, text: string): void {
    const stops = () => [...this.contentEl.querySelectorAll<HTMLElement>("a, button, summary")];
    const reveal = () => {
      const place = stops().indexOf(more);
      this.whole.add(key);
      this.redraw();
      stops()[place]?.focus({ preventScroll: true }); // the first of what it revealed
    };
    const more = showButton(parent, text, reveal, "clickable-icon vaultfate-more");
  }

  private section(parent: HTMLElement, title: string, count = 0, unfolded = false): HTMLElement {
    const details = parent.createEl("details", "vaultfate-section");
    details.open = unfolded || !this.folded.has(title);
    if (!unfolded) details.addEventListener("toggle", () => this.folded[details.open ? "delete" : "add"](title));
    const summary = details.createEl("summary", { attr: { "data-focus": title } });
    setIcon(summary.createSpan("vaultfate-icon"), "chevron-right");
    summary.createSpan({ text: title });
    if (count) summary.createSpan({ cls: "vaultfate-count", text: String(count) });
    return details.createDiv("vaultfate-list");
  }
}
