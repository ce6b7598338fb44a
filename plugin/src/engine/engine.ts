/** The main thread's end of the worker: one message out, and one back. */

import { library, wasm, worker } from "embedded";
import { Platform } from "obsidian";
import { TOO_OLD, type FromWorker, type ToWorker } from "./messages";

/** For a start that neither ends nor fails. */
const START_SECONDS = 120;
/** About what it takes to start again. */
const RESTART_MS = 2000;
const PATIENCE_MS = 250;
/** Until more is done, long work is taken to be this far along. */
const FIRST_SHARE = 0.05;

/** For long work. The engine tells of its progress only while it rolls a forecast, which writes nothing. */
export interface Watch {
  onProgress(done: number): void;
  /** Aborted once nobody wants the answer. */
  signal: AbortSignal;
}

export class Engine {
  private worker?: Worker;
  private waiting?: { resolve(said: string): void; reject(error: Error): void };
  private stopped?: Error;
  private started?: Promise<void>;
  private onProgress?: (done: number) => void;

  /** `onStart` is called for each new worker, which knows nothing of the vault. */
  constructor(private readonly onStart: () => void) {}

  /** Gives null if the work was dropped. The first message starts a worker. */
  async say(message: unknown, watch?: Watch): Promise<unknown> {
    await (this.started ??= this.start());
    const timer = watch && this.follow(watch);
    try {
      return JSON.parse(await this.send({ say: message })) as unknown;
    } finally {
      window.clearInterval(timer);
      this.onProgress = undefined;
    }
  }

  stop(why: string): void {
    this.stopped ??= new Error(why);
    this.worker?.terminate();
    this.waiting?.reject(this.stopped);
  }

  /** Python can't be interrupted, so unwanted work goes with its worker, unless waiting is quicker. */
  private follow(watch: Watch): number {
    let began: number | undefined;
    let share = FIRST_SHARE;
    this.onProgress = (done) => {
      began ??= performance.now();
      share = Math.max(share, done);
      watch.onProgress(done);
    };
    return window.setInterval(() => {
      if (began === undefined || !watch.signal.aborted) return;
      if (((performance.now() - began) * (1 - share)) / share < RESTART_MS) return;
      if (this.worker) this.worker.onmessage = null; // it may have just answered
      this.worker?.terminate();
      this.started = undefined;
      this.waiting?.resolve("null");
    }, PATIENCE_MS);
  }

  private async start(): Promise<void> {
    this.onStart();
    // Obsidian updates its app but not its Electron. The worker finds out whether the wasm compiles.
    if (!("DecompressionStream" in window && "WebAssembly" in window && "Exception" in WebAssembly)) this.stop(TOO_OLD);
    if (this.stopped) throw this.stopped;
    const address = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
    const timer = window.setTimeout(
      () => this.stop(`It had not started after ${START_SECONDS} seconds.`),
      START_SECONDS * 1000,
    );
    try {
      this.worker = new Worker(address, { type: "module", name: Platform.isIosApp ? "vaultfate on iOS" : "vaultfate" });
      this.worker.onerror = (event) => this.stop(event.message || "Its worker could not be run.");
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) this.onProgress?.(data.progress);
        else if ("said" in data) this.waiting?.resolve(data.said);
        else this.stop(data.failed);
      };
      await this.send({ start: { wasm, library } });
    } finally {
      window.clearTimeout(timer);
      URL.revokeObjectURL(address);
    }
  }

  private send(message: ToWorker): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.stopped) return reject(this.stopped);
      this.waiting = { resolve, reject };
      this.worker?.postMessage(message);
    });
  }
}
