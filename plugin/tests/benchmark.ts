/** The plugin's figures in 10,000 notes: `python3 dev.py plugin --benchmark`. It needs Linux. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Locator } from "playwright-core";
import { Campaign, CLONE, PYTHON } from "./campaign";
import { Window } from "./window";

const [NOTES, THREADS, STARTS, WARMING, ROUNDS] = [10_000, 200, 3, 2, 9];
const MAKE = `import pathlib, sys, benchmarks.vaults as v
v.make_vault(pathlib.Path(sys.argv[1]), ${NOTES}, ${THREADS})`;
const samples = new Map<string, number[]>();

function record(what: string, value: number): void {
  samples.set(what, [...(samples.get(what) ?? []), value]);
}

/** Of the processes that hold the page and its worker, in MB: now, and at the most. */
async function memory({ browser }: Window): Promise<{ now: number; peak: number }> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const statuses = renderers.map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"));
  const total = (field: RegExp) =>
    statuses.reduce((sum, status) => sum + Number(field.exec(status)?.[1]) / 1024, 0);
  return { now: total(/VmRSS:\s*(\d+)/), peak: total(/VmHWM:\s*(\d+)/) };
}

/** From the click to the first frame with its result. It is timed in the page. */
async function timeClick(window: Window, button: Locator): Promise<number> {
  await window.page.waitForTimeout(1000); // a GM reads the last result first
  await window.idle();
  return button.evaluate(async (element: HTMLElement) => {
    const panel = document.querySelector(".vaultfate-panel")!;
    const start = performance.now();
    await new Promise((resolve) => {
      new MutationObserver(resolve).observe(panel, { childList: true });
      element.click();
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (panel.querySelector("[role=alert]")) throw new Error("The click was refused.");
    return performance.now() - start;
  });
}

async function timeClicks(window: Window, counts: boolean): Promise<void> {
  const time = async (what: string, name: string | RegExp, within = window.panel) => {
    const taken = await timeClick(window, within.getByRole("button", { name }).first());
    if (counts) record(`${what} (ms)`, taken);
  };
  await time("Click: the next check day", "Advance to the next check day");
  await time("Click: a day", "A day");
  await time("Click: undo", /^Undo/);
  await window.click(/^The party acts on/);
  await window.fill({ "What did the party do?": "Helped" });
  await time("Click: a deed", "A success", window.dialog);
}

const vault = new Campaign();
vault.remove("");
execFileSync(PYTHON, ["-c", MAKE, vault.root], { cwd: CLONE, stdio: "inherit" });

const bare = await Window.on(vault);
await bare.open(undefined, "#bare");
await bare.page.waitForTimeout(5000);
const without = await memory(bare);
await bare.close();

for (let start = 1; start <= STARTS; start++) {
  const window = await Window.on(vault);
  await window.open();
  await window.idle();
  const [load, ready] = await window.page.evaluate(() => {
    const { startTime, duration } = performance.getEntriesByName("plugin loads")[0]!;
    return [duration, performance.now() - startTime] as const;
  });
  record("Loading the plugin (ms)", load);
  record("From then until the panel shows the world (ms)", ready - load);
  if (start === STARTS) {
    for (let round = -WARMING; round < ROUNDS; round++) {
      await timeClicks(window, round >= 0);
      record("Memory added, after a round of clicks (MB)", (await memory(window)).now - without.now);
    }
    record("Memory added at the peak (MB)", (await memory(window)).peak - without.now);
  }
  await window.close();
}

console.log(`${NOTES} notes, ${THREADS} of them threads\n\n| What | Median | Most | Samples |\n|---|---|---|---|`);
for (const [what, values] of samples) {
  const sorted = values.map(Math.round).sort((a, b) => a - b);
  console.log(`| ${what} | ${sorted[sorted.length >> 1]} | ${sorted.at(-1)} | ${sorted.length} |`);
}
