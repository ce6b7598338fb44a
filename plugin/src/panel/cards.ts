/** A piece, and a thing that waits for the GM. */

import { Menu, setIcon } from "obsidian";
import { actionsOn, addToMenu, perform } from "../actions";
import type { Card, Waiting } from "../engine/data";
import type { Game } from "../game";
import { iconButton, showButton, showLink, showText, showWords } from "../words";
import { showGauge } from "./gauges";

const ICONS: Record<string, string> = { twist: "sparkles", news: "megaphone", close: "pencil", redo: "redo-2" };

export function showCard(game: Game, parent: HTMLElement, card: Card): void {
  const row = parent.createDiv("vaultfate-card");
  const counts = card.gauges.filter(({ shape }) => shape === "clock");
  const circle = counts.find(({ high }) => high); // there is room for one
  if (circle) showGauge(row, circle);
  const body = row.createDiv("vaultfate-card-body");
  const top = body.createDiv("vaultfate-card-top");
  showLink(game.app, top, card);
  if (card.near) top.createSpan({ cls: "vaultfate-badge vaultfate-tone-near", text: card.near });
  if (card.kind) {
    const deed = { command: "act", values: { name: card.path } };
    iconButton(top, "swords", `The party acts on ${card.title}`, () => perform(game, deed));
    const more = iconButton(top, "ellipsis-vertical", `More for ${card.title}`, () => void showMenu(game, more, card));
  }
  const state = body.createDiv("vaultfate-card-state");
  const badges = [
    ...card.badges,
    ...counts.map(({ label, value, high }) => ({ text: `${label} ${value}${high ? ` of ${high}` : ""}`, tone: "plain" })),
  ];
  for (const { text, tone } of badges) state.createSpan({ cls: `vaultfate-badge vaultfate-tone-${tone}`, text });
  const pips = state.createDiv("vaultfate-counters");
  for (const gauge of card.gauges) {
    if (gauge.shape !== "clock") showGauge(gauge.shape === "pips" ? pips : state, gauge);
  }
  if (card.aside) state.createSpan({ cls: "vaultfate-aside", text: card.aside });
  for (const words of card.facts) showWords(game.app, body.createDiv("vaultfate-fact"), words);
}

async function showMenu(game: Game, button: HTMLElement, { path, kind }: Card): Promise<void> {
  const { left, bottom } = button.getBoundingClientRect();
  const buttons = actionsOn(game, path, kind);
  const { offers = buttons } = await game.request({ want: "offers", buttons });
  const menu = new Menu();
  addToMenu(game, menu, offers);
  menu.showAtPosition({ x: left, y: bottom }, button.doc);
}

export function fits({ title, badges, gauges, facts }: Card, search: string): boolean {
  const shown = [title, ...[...badges, ...facts.flat()].map(({ text }) => text), ...gauges.flatMap(({ ends }) => ends)];
  const loosely = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const text = loosely(shown.join(" "));
  return loosely(search).split(" ").every((word) => text.includes(word));
}

export function showWaiting(game: Game, parent: HTMLElement, { ref, text, remedy }: Waiting): void {
  const row = parent.createDiv("vaultfate-card vaultfate-waiting");
  setIcon(row.createSpan("vaultfate-icon"), ICONS[remedy?.command ?? ""] ?? "hourglass");
  const body = row.createDiv("vaultfate-card-body");
  showLink(game.app, body, ref);
  showText(body.createSpan("vaultfate-muted"), ` ${text}`);
  const title = remedy?.command === "close" ? remedy.label : undefined; // it has ended already
  if (remedy) showButton(row, remedy.label, () => perform(game, { ...remedy, title })).dataset.focus = `${remedy.label} ${ref.path}`;
}
