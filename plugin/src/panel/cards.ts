/** A thread, quest, conflict, clock or board, and a thing that waits for the GM. */

import { ButtonComponent, setIcon, setTooltip } from "obsidian";
import { DeedDialog } from "../dialogs/deed";
import { ReasonDialog, RumourDialog } from "../dialogs/small";
import { TwistDialog } from "../dialogs/twist";
import type { Card, Waiting } from "../engine/data";
import type { Game } from "../game";
import { iconButton, showLink, showText, showWords } from "../words";
import { showGauge } from "./gauges";
import { playsOnce } from "./header";

const DIALOGS = {
  twist: { Dialog: TwistDialog, icon: "sparkles", button: "Settle" },
  tell: { Dialog: RumourDialog, icon: "megaphone", button: "Tell" },
  reason: { Dialog: ReasonDialog, icon: "pencil", button: "Say why" },
};

export function showCard(game: Game, parent: HTMLElement, card: Card): void {
  const row = parent.createDiv("vaultfate-card");
  for (const gauge of card.gauges) if (gauge.shape === "clock") showGauge(row, gauge);
  const body = row.createDiv("vaultfate-card-body");
  const top = body.createDiv("vaultfate-card-top");
  showLink(game.app, top, card);
  if (card.inPlay) {
    const label = `The party acts on ${card.title}`;
    iconButton(top, "swords", label, () => new DeedDialog(game, card).open());
  }
  const state = body.createDiv("vaultfate-card-state");
  for (const { text, tone } of card.badges) {
    state.createSpan({ cls: `vaultfate-badge vaultfate-tone-${tone}`, text });
  }
  const pips = state.createDiv("vaultfate-counters");
  for (const gauge of card.gauges) {
    if (gauge.shape !== "clock") showGauge(gauge.shape === "pips" ? pips : state, gauge);
  }
  if (card.aside) state.createSpan({ cls: "vaultfate-aside", text: card.aside });
  if (card.hint) setTooltip(state, card.hint);
  for (const words of card.facts) showWords(game.app, body.createDiv("vaultfate-fact"), words);
}

export function showWaiting(game: Game, parent: HTMLElement, { ref, text, dialog, move }: Waiting): void {
  const way = dialog && DIALOGS[dialog];
  const row = parent.createDiv("vaultfate-card vaultfate-waiting");
  setIcon(row.createSpan("vaultfate-icon"), way ? way.icon : "hourglass");
  const body = row.createDiv("vaultfate-card-body");
  showLink(game.app, body, ref);
  showText(body.createSpan("vaultfate-muted"), ` ${text}`);
  if (move) {
    const { buttonEl } = new ButtonComponent(row).setButtonText(move.label);
    buttonEl.dataset.focus = "waiting move";
    playsOnce(game, buttonEl, move.request);
  }
  if (!way) return;
  const { buttonEl } = new ButtonComponent(row)
    .setButtonText(way.button)
    .onClick(() => new way.Dialog(game, ref).open());
  buttonEl.dataset.focus = `${dialog} ${ref.path}`;
}
