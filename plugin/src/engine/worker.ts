/** Runs the Python engine, off Obsidian's main thread and with no network. */

import { supplyWasm } from "./wasm"; // first, as Pyodide probes while it is imported
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { install, LIBRARY, toBase64, unpack } from "./bytes";
import { TOO_OLD, type Files, type FromWorker, type ToWorker } from "./messages";

let exchange: ((message: string) => string) | undefined;

function post(message: FromWorker): void {
  self.postMessage(message);
}

async function start(files: Files): Promise<void> {
  const [refused, library] = [supplyWasm(files.wasm), unpack(files.library)];
  files.wasm = files.library = "";
  // Pyodide asks for two files by address, and is given both by other means.
  self.fetch = () => Promise.resolve(new Response());
  const loading = loadPyodide({
    indexURL: "https://embedded.invalid/",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (disk) => install(disk, new Uint8Array(await library)),
  });
  const python = await Promise.race([loading, refused]);
  const connect = python.runPython(
    `import gc
gc.set_threshold(50_000)  # one command makes little garbage
from vaultfate.app.plugin.exchange import connect
gc.freeze()  # and the modules are never garbage
connect`,
  ) as (progress: (done: number) => void) => (message: string) => string;
  exchange = connect((done) => post({ progress: done }));
}

async function answer(message: ToWorker): Promise<FromWorker> {
  if ("start" in message) {
    await start(message.start);
    return { said: "null" };
  }
  if (!exchange) throw new Error("The engine has not started.");
  const json = JSON.stringify(message.say, (_, value: unknown) =>
    value instanceof ArrayBuffer ? toBase64(value) : value,
  );
  return { said: exchange(json) };
}

function explain(error: unknown): string {
  if (error instanceof WebAssembly.CompileError) return `${TOO_OLD}\n\n${error.message}`;
  return (error as Partial<Error>).message ?? String(error); // Emscripten's are not Errors
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  answer(data).then(post, (error: unknown) => post({ failed: explain(error) }));
};
