/** What passes between the main thread and the worker. */

export interface Files {
  wasm: string;
  stdlib: string;
  engine: string;
}

export type ToWorker = { start: Files } | { say: unknown };

export type FromWorker = { said: string } | { progress: number } | { failed: string };
