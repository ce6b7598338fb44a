/** The main thread's end of the worker: one message out, and one back. */

import { engine, stdlib, wasm, worker } from "embedded";
import { unpack } from "./bytes";
import type { FromWorker, ToWorker } from "./messages";

/** Pyodide only logs a failure to load its wasm, and would leave us waiting for ever. */
const START_SECONDS = 120;

export class Engine {
  private worker?: Worker;
  private waiting?: { resolve(said: string): void; reject(error: Error): void };
  private stopped?: Error;

  constructor(private readonly onProgress: (done: number) => void) {}

  async start(): Promise<void> {
    const code = new Blob([await unpack(worker).arrayBuffer()], { type: "text/javascript" });
    if (this.stopped) throw this.stopped;
    const address = URL.createObjectURL(code);
    const timer = window.setTimeout(
      () => this.stop(`It had not started after ${START_SECONDS} seconds.`),
      START_SECONDS * 1000,
    );
    try {
      this.worker = new Worker(address, { type: "module", name: "vaultfate" });
      this.worker.onerror = (event) => this.stop(event.message || "Its worker could not be run.");
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) this.onProgress(data.progress);
        else if ("said" in data) this.waiting?.resolve(data.said);
        else this.stop(data.failed);
      };
      await this.send({ start: { wasm, stdlib, engine } });
    } finally {
      window.clearTimeout(timer);
      URL.revokeObjectURL(address);
    }
  }

  async say(message: unknown): Promise<unknown> {
    return JSON.parse(await this.send({ say: message })) as unknown;
  }

  stop(why: string): void {
    this.stopped ??= new Error(why);
    this.worker?.terminate();
    this.waiting?.reject(this.stopped);
  }

  private send(message: ToWorker): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.stopped) return reject(this.stopped);
      this.waiting = { resolve, reject };
      this.worker?.postMessage(message);
    });
  }
}
