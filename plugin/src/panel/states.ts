/** What the panel shows when it has no world, or no piece, to show. */

import { setIcon } from "obsidian";
import { importList, importQuests, perform, trySample } from "../actions";
import type { Game } from "../game";
import { showButton } from "../words";

function showState(parent: HTMLElement, icon: string, title: string, text: string): HTMLElement {
  const box = parent.createDiv("vaultfate-state");
  setIcon(box.createDiv("vaultfate-emblem"), icon);
  box.createDiv({ cls: "vaultfate-state-title", text: title });
  box.createDiv({ cls: "vaultfate-muted", text });
  return box;
}

export function showStarting(parent: HTMLElement): void {
  showState(parent, "dices", "Starting", "This takes a moment. You can carry on writing.");
}

export function showFailure(game: Game, parent: HTMLElement, why: string): void {
  const text = "Your notes are safe. Anything that it was writing is finished when it starts again.";
  const box = showState(parent, "circle-alert", "The engine is not running", text);
  box.createEl("pre", { text: why, attr: { role: "alert" } });
  showButton(box, "Try again", () => game.start(), "mod-cta");
}

export function showWelcome(game: Game, parent: HTMLElement): void {
  const text =
    "As game weeks pass, the dice move your plots, quests and factions. You decide what it means.";
  const box = showState(parent, "dices", "A world that moves", text);
  showButton(box, "Start a world", () => perform(game, { command: "init" }), "mod-cta");
  showButton(box, "Try the sample campaign", () => trySample(game));
  box.createDiv({ cls: "vaultfate-fact", text: "The sample goes in a folder of its own, which one click removes." });
}

export function showEmpty(game: Game, parent: HTMLElement): void {
  const box = parent.createDiv("vaultfate-state");
  box.createDiv({ cls: "vaultfate-muted", text: "Nothing is in play yet. A thread is one possible adventure." });
  showButton(box, "Add a thread", () => perform(game, { command: "new" }));
  showButton(box, "Import a list of hooks", () => importList(game));
  showButton(box, "Import a folder of quests", () => importQuests(game));
  box.createDiv({ cls: "vaultfate-fact", text: "Or right-click any note of yours, and put it in play." });
}
