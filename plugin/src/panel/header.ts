/** The top of the panel: the date, the party, the ways to move time, and undo. */

import { DropdownComponent, setIcon } from "obsidian";
import { perform, removeSample } from "../actions";
import type { Overview, World } from "../engine/data";
import type { Game } from "../game";
import { iconButton, showButton, showLink, showText, showWords } from "../words";

/** Buttons with no more letters than this share a row. */
const SHORT_LABEL = 10;

export function showWorlds(game: Game, parent: HTMLElement, { worlds, chosen }: Overview): void {
  const choice = new DropdownComponent(parent);
  choice.selectEl.ariaLabel = choice.selectEl.dataset.focus = "World";
  for (const { path, title, sample } of worlds) choice.addOption(path, sample || title);
  choice.setValue(chosen).onChange((path) => game.chooseWorld(path));
}

export function showSample(game: Game, parent: HTMLElement, { worlds, chosen }: Overview): void {
  const folder = worlds.find(({ path }) => path === chosen)?.sample;
  if (!folder) return;
  const row = parent.createDiv("vaultfate-sample");
  row.createDiv({ cls: "vaultfate-fact", text: "This is the sample campaign." });
  if (worlds.every(({ sample }) => sample)) showButton(row, "Start your own", () => perform(game, { command: "init" }));
  showButton(row, "Remove the sample", () => void removeSample(game, folder));
}

export function showHeader(game: Game, parent: HTMLElement, overview: Overview, world: World): void {
  const open = (command: string, now = false) => () => perform(game, { command, now });
  const header = parent.createDiv("vaultfate-header");
  const top = header.createDiv("vaultfate-toolbar");
  if (overview.worlds.length > 1) showWorlds(game, top, overview);
  else showLink(game.app, top, world);

  const date = header.createDiv("vaultfate-date");
  date.createSpan({ cls: "vaultfate-today", text: world.today });
  if (world.weekday) date.createSpan({ cls: "vaultfate-muted", text: world.weekday });
  const party = header.createDiv("vaultfate-party");
  showWords(game.app, party.createDiv(), world.party);
  showText(header.createDiv("vaultfate-fact"), world.outlook);

  showButton(header, "Wrap up the night", open("wrap"), "mod-cta vaultfate-wrap");
  const moves = header.createDiv("vaultfate-moves");
  world.moves.forEach((move, at) => {
    const button = showButton(moves, move.label, () => perform(game, move), move.label.length > SHORT_LABEL ? "vaultfate-wide" : "");
    button.dataset.focus = `move ${at}`;
    button.title = move.hint ?? "";
  });
  showButton(moves, "Any span…", open("advance"));

  const tools = header.createDiv("vaultfate-tools");
  const tool = (icon: string, label: string, onClick: () => void) => iconButton(tools, icon, label, onClick);
  tool("scroll-text", "Write the brief", open("brief", true)).appendText("Brief");
  tool("telescope", "Forecast", open("forecast")).appendText("Forecast");
  tool("plus", "Add to the world", open("new")).appendText("Add");
  tool("sliders-horizontal", "Set the party's level, place and pace", () => perform(game, { command: "set", title: "The party and the pace" })).appendText("Party");

  for (const step of world.steps) {
    const button = showButton(header, "", () => perform(game, step), `clickable-icon vaultfate-step vaultfate-${step.command}`);
    button.dataset.focus = step.command;
    setIcon(button.createSpan("vaultfate-icon"), `${step.command}-2`);
    showText(button.createSpan(), step.label);
  }
}
