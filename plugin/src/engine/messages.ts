/** What passes between the main thread and the worker. */

export interface Files {
  wasm: string;
  library: string;
}

export type ToWorker = { start: Files } | { say: unknown };

export type FromWorker = { said: string } | { progress: number } | { failed: string };

export const TOO_OLD =
  "This copy of Obsidian is too old to run the engine. Download the latest installer from obsidian.md " +
  "and run it, as updating from inside the app is not enough. On a phone, update the system.";
