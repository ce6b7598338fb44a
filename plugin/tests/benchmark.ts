/** The plugin's figures in 10,000 notes: `python3 dev.py plugin --benchmark`. It needs Linux. */

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../mocks/server";
import { Campaign, CLONE, PYTHON } from "./campaign";
import { Tab } from "./tab";

const [NOTES, STARTS, WARMING, ROUNDS] = [10_000, 3, 1, 4];
const THREADS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [30, 200];
const IDLE = '.vaultfate-panel[aria-busy="false"]';
const EFFECT = ".vaultfate-dialog .vaultfate-box input";
const CLICKS = {
  "the next check day": '[data-focus="move 0"]',
  "a day": '[data-focus="move 1"]',
  undo: ".vaultfate-undo",
  "a deed": ".vaultfate-dialog .mod-cta",
};

/** In the page: how long the plugin takes to load, and then to show what its engine has read. */
async function timeStart(shown: string): Promise<[number, number]> {
  location.hash = "";
  while (!document.querySelector(shown)) await new Promise((resolve) => setTimeout(resolve, 10));
  const { startTime, duration } = performance.getEntriesByName("plugin loads")[0]!;
  return [duration, performance.now() - startTime - duration];
}

/** In the page: from the click to the first frame with its result. */
async function timeClick(selector: string): Promise<number> {
  const panel = document.querySelector(".vaultfate-panel")!;
  const start = performance.now();
  await new Promise((resolve) => {
    new MutationObserver(resolve).observe(panel, { childList: true });
    document.querySelector<HTMLElement>(selector)!.click();
  });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (panel.querySelector("[role=alert]")) throw new Error("The click was refused.");
  return performance.now() - start;
}

/** In the page: opens the dialog for a deed on a thread that still rolls. */
function beginDeed(round: number): void {
  const cards = [...document.querySelectorAll(".vaultfate-card:has(.vaultfate-pips)")];
  const rolling = cards.filter((card) => !card.textContent.includes("twisted"));
  rolling.at(round)!.querySelector("button")!.click();
}

async function measure(threads: number): Promise<Map<string, number[]>> {
  const samples = new Map<string, number[]>();
  const record = (what: string, value: number) => samples.set(what, [...(samples.get(what) ?? []), value]);
  const vault = new Campaign();
  vault.remove("");
  const make = `import pathlib, sys, benchmarks.vaults as v; v.make_vault(pathlib.Path(sys.argv[1]), ${NOTES}, ${threads})`;
  execFileSync(PYTHON, ["-c", make, vault.root], { cwd: CLONE, stdio: "inherit" });
  const host = await serve(vault.root);

  let without = 0;

  async function start(): Promise<Tab> {
    const tab = new Tab();
    await tab.open(`${host.address}#bare`);
    await tab.collectGarbage(); // only now: the host's from indexing the notes, and never the plugin's
    await sleep(1000);
    without = (await tab.memory()).now;
    const worked = await tab.work();
    const [load, ready] = await tab.run(timeStart, `${IDLE} .vaultfate-today`);
    record("Starting, processor time (ms)", (await tab.work()) - worked);
    record("Loading the plugin (ms)", load);
    record("From then until the panel shows the world (ms)", ready);
    return tab;
  }

  for (let left = STARTS - 1; left > 0; left--) await (await start()).close();
  const tab = await start();
  for (let round = -WARMING; round < ROUNDS; round++) {
    for (const [what, selector] of Object.entries(CLICKS)) {
      if (what === "a deed") {
        await tab.run(beginDeed, round);
        await tab.until(EFFECT);
        await tab.run((box) => document.querySelector<HTMLElement>(box)!.click(), EFFECT);
        await sleep(500); // for the form to be proposed again
      }
      await tab.until(IDLE);
      await sleep(500); // a GM reads the last result first
      const worked = await tab.work();
      const taken = await tab.run(timeClick, selector);
      if (round < 0) continue;
      record(`Click: ${what} (ms)`, taken);
      record(`Click: ${what}, processor time (ms)`, (await tab.work()) - worked);
    }
    record("Memory added, after each round (MB)", (await tab.memory()).now - without);
  }
  record("Memory added, at the peak (MB)", (await tab.memory()).peak - without);
  await tab.close();
  host.close();
  return samples;
}

for (const threads of THREADS) {
  const samples = await measure(threads);
  console.log(`\n| ${NOTES} notes, ${threads} of them threads | Median | Most | Samples |\n|---|---|---|---|`);
  for (const [what, values] of samples) {
    const sorted = values.map(Math.round).sort((a, b) => a - b);
    console.log(`| ${what} | ${sorted[sorted.length >> 1]} | ${sorted.at(-1)} | ${sorted.length} |`);
  }
}
