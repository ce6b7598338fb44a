/** What the panel shows when it has no world to show. */

import { ButtonComponent, setIcon } from "obsidian";
import { StartDialog } from "../dialogs/start";
import type { Game } from "../game";

function showState(parent: HTMLElement, icon: string, title: string, text: string): HTMLElement {
  const box = parent.createDiv("vaultfate-state");
  setIcon(box.createDiv("vaultfate-emblem"), icon);
  box.createDiv({ cls: "vaultfate-state-title", text: title });
  box.createDiv({ cls: "vaultfate-muted", text });
  return box;
}

export function showStarting(parent: HTMLElement): void {
  showState(parent, "dices", "Starting", "This takes a few seconds. You can carry on writing.");
}

export function showFailure(game: Game, parent: HTMLElement, why: string): void {
  const text = "Your notes are safe. Anything that it was writing is finished when it starts again.";
  const box = showState(parent, "circle-alert", "The engine is not running", text);
  box.createEl("pre", { text: why, attr: { role: "alert" } });
  new ButtonComponent(box)
    .setButtonText("Try again")
    .setCta()
    .onClick(() => game.start());
}

export function showWelcome(game: Game, parent: HTMLElement): void {
  const text =
    "As game weeks pass, the dice move your plots, quests and factions. You decide what it means.";
  const box = showState(parent, "dices", "A world that moves", text);
  new ButtonComponent(box)
    .setButtonText("Start a world")
    .setCta()
    .onClick(() => new StartDialog(game).open());
  new ButtonComponent(box).setButtonText("Try the sample campaign").onClick(() => {
    if (!game.working) void game.play({ command: "sample" });
  });
  box.createDiv({ cls: "vaultfate-fact", text: "The sample goes in a new folder of its own." });
}
