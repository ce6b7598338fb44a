/** The top of the panel: the date, the ways to move it, and undo. */

import { ButtonComponent, DropdownComponent, setIcon, setTooltip } from "obsidian";
import { writeBrief } from "../commands";
import { AdvanceDialog } from "../dialogs/advance";
import { ForecastDialog } from "../dialogs/forecast";
import { NewDialog } from "../dialogs/new";
import type { Overview, Request, World } from "../engine/data";
import type { Game } from "../game";
import { iconButton, showLink, showText } from "../words";

/** Buttons with no more letters than this share a row. */
const SHORT_LABEL = 10;

export function showWorlds(game: Game, parent: HTMLElement, { worlds, world }: Overview): void {
  const choice = new DropdownComponent(parent);
  choice.selectEl.ariaLabel = choice.selectEl.dataset.focus = "World";
  for (const { path, title } of worlds) choice.addOption(path, title);
  choice.setValue(world?.path ?? "").onChange((path) => game.chooseWorld(path));
}

export function showHeader(game: Game, parent: HTMLElement, overview: Overview, world: World): void {
  const header = parent.createDiv("vaultfate-header");
  const top = header.createDiv("vaultfate-toolbar");
  if (overview.worlds.length > 1) showWorlds(game, top, overview);
  else showLink(game.app, top, world);
  iconButton(top, "scroll-text", "Write the brief", () => void writeBrief(game));
  iconButton(top, "telescope", "Forecast", () => new ForecastDialog(game).open());
  iconButton(top, "plus", "Add to the world", () => new NewDialog(game).open());

  const date = header.createDiv("vaultfate-date");
  date.createSpan({ cls: "vaultfate-today", text: world.today });
  if (world.weekday) date.createSpan({ cls: "vaultfate-muted", text: world.weekday });
  showText(header.createDiv("vaultfate-muted"), world.nextCheck);

  const moves = header.createDiv("vaultfate-moves");
  world.moves.forEach(({ label, date, request }, at) => {
    const button = new ButtonComponent(moves).setButtonText(label);
    if (at === 0) button.setCta();
    button.buttonEl.toggleClass("vaultfate-wide", label.length > SHORT_LABEL);
    button.buttonEl.dataset.focus = `move ${at}`;
    button.buttonEl.title = date;
    playsOnce(game, button.buttonEl, request);
  });
  const anySpan = new ButtonComponent(moves).setButtonText("Any span…");
  anySpan.onClick(() => new AdvanceDialog(game, world).open()).buttonEl.dataset.focus = "span";

  if (!world.undo) return;
  const undo = header.createEl("button", {
    cls: "clickable-icon vaultfate-undo",
    attr: { "data-focus": "undo" },
  });
  setIcon(undo.createSpan("vaultfate-icon"), "undo-2");
  showText(undo.createSpan(), `Undo: ${world.undo}`);
  setTooltip(undo, `Undo: ${world.undo}`);
  playsOnce(game, undo, { command: "undo", label: world.undo });
}

/** A double click must not play two weeks, or undo two. */
export function playsOnce(game: Game, button: HTMLElement, request: Request): void {
  button.addEventListener("click", (event) => {
    if (event.detail < 2 && !game.working) void game.play(request);
  });
}
