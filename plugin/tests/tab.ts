/**
 * A page in Chromium, with nothing watching it. Playwright has the page keep a copy of all that it
 * fetches and report each request, which a benchmark would count against the plugin.
 */

import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { scratchFolder } from "./campaign";
import { OFFLINE } from "./window";

interface Answer {
  id?: number;
  result: unknown;
  error?: { message: string };
}

interface Process {
  type: string;
  id: number;
  cpuTime: number;
}

export class Tab {
  private readonly browser: ChildProcess;
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private session?: string;

  constructor() {
    const flags = [
      ...OFFLINE,
      ...["--headless", "--remote-debugging-pipe", `--user-data-dir=${scratchFolder()}`, "--window-size=1280,900"],
      ...["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ];
    this.browser = spawn(process.env.CHROMIUM ?? "chromium", [...flags, "about:blank"], {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    let rest = "";
    (this.browser.stdio[4] as Readable).setEncoding("utf8").on("data", (text: string) => {
      const messages = (rest + text).split("\0");
      rest = messages.pop() ?? "";
      for (const answer of messages.map((message) => JSON.parse(message) as Answer)) {
        this.waiting.get(answer.id ?? -1)?.(answer);
      }
    });
  }

  async open(url: string): Promise<void> {
    const target = await this.send<{ targetId: string }>("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await this.send<{ sessionId: string }>("Target.attachToTarget", { ...target, flatten: true });
    this.session = sessionId;
    await this.send("Page.navigate", { url }, sessionId);
    await this.until("body[data-ready]");
  }

  /** `body` is sent as its source, so may use nothing from around it. */
  async run<A extends unknown[], T>(body: (...given: A) => T, ...given: A): Promise<Awaited<T>> {
    const expression = `(${body.toString()})(...${JSON.stringify(given)})`;
    const { result, exceptionDetails } = await this.send<{
      result: { value: Awaited<T>; description?: string };
      exceptionDetails?: object;
    }>("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true }, this.session);
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  async until(selector: string): Promise<void> {
    for (let tries = 0; !(await this.run((s) => !!document.querySelector(s), selector)); tries++) {
      if (tries > 600) throw new Error(`Gave up waiting for ${selector}.`);
      await sleep(100);
    }
  }

  async collectGarbage(): Promise<void> {
    await this.send("HeapProfiler.collectGarbage", {}, this.session);
  }

  /** Resident, in MB, of the process that holds the page and its worker: now, and at the most. */
  async memory(): Promise<{ now: number; peak: number }> {
    const statuses = (await this.renderers()).map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"));
    const most = (field: RegExp) => Math.max(...statuses.map((status) => Number(field.exec(status)?.[1]) / 1024));
    return { now: most(/VmRSS:\s*(\d+)/), peak: most(/VmHWM:\s*(\d+)/) };
  }

  /** Processor time that the page and its worker have used, in ms. Other programs hardly sway it. */
  async work(): Promise<number> {
    return 1000 * Math.max(...(await this.renderers()).map(({ cpuTime }) => cpuTime));
  }

  async close(): Promise<void> {
    this.browser.kill();
    await once(this.browser, "exit");
  }

  private async renderers(): Promise<Process[]> {
    const { processInfo } = await this.send<{ processInfo: Process[] }>("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer");
  }

  private async send<T>(method: string, params = {}, sessionId?: string): Promise<T> {
    const id = this.waiting.size;
    (this.browser.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await new Promise<Answer>((resolve) => this.waiting.set(id, resolve));
    if (error) throw new Error(error.message);
    return result as T;
  }
}
