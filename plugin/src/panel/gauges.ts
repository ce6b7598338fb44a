/** Pips, a conflict's bar, and a clock's segmented circle. */

import { setTooltip } from "obsidian";
import type { Gauge } from "../engine/data";

/** With more, the segments would be too thin to count, and one arc is drawn instead. */
const MAX_SEGMENTS = 16;

export function showGauge(parent: HTMLElement, gauge: Gauge): void {
  const element = parent.createDiv({ cls: `vaultfate-${gauge.shape}`, attr: { role: "img" } });
  setTooltip(element, `${gauge.label}: ${gauge.value}${gauge.shape === "bar" ? "" : ` of ${gauge.high}`}`);
  if (gauge.shape === "pips") showPips(element, gauge);
  else if (gauge.shape === "bar") showBar(element, gauge);
  else showClock(element, gauge);
}

function showPips(element: HTMLElement, { value, high: of, tone }: Gauge): void {
  element.addClass(`vaultfate-tone-${tone}`);
  for (let at = 0; at < of; at++) element.createSpan().toggleClass("is-filled", at < value);
}

function showBar(element: HTMLElement, { value, low, high, ends }: Gauge): void {
  const share = Math.min(Math.max((value - low) / (high - low), 0), 1);
  const track = element.createDiv("vaultfate-track");
  track.setCssProps({
    "--at": `${share * 100}%`,
    "--from": `${Math.min(share, 0.5) * 100}%`,
    "--width": `${Math.abs(share - 0.5) * 100}%`,
  });
  track.createDiv("vaultfate-lead");
  track.createDiv({ cls: "vaultfate-marker", text: String(value) });
  const sides = element.createDiv("vaultfate-sides");
  ends.forEach((text, at) => {
    sides.createSpan({ text }).toggleClass("is-leading", at ? share > 0.5 : share < 0.5);
  });
}

function showClock(element: HTMLElement, { value, high: of }: Gauge): void {
  const svg = element.createSvg("svg", { attr: { viewBox: "0 0 40 40" } });
  const arc = (from: number, length: number, filled: boolean) => {
    const dashes = { "stroke-dasharray": `${length} ${of}`, "stroke-dashoffset": -from };
    const attr = { cx: 20, cy: 20, r: 16, pathLength: of, ...dashes };
    svg.createSvg("circle", { cls: filled ? "is-filled" : "is-empty", attr });
  };
  if (of > MAX_SEGMENTS) {
    arc(0, of, false);
    arc(0, Math.max(value, 0), true);
  } else {
    const gap = of / 60;
    for (let at = 0; at < of; at++) arc(at + gap / 2, 1 - gap, at < value);
  }
  element.createSpan({ text: String(value) });
}
