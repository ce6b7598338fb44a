/** Runs the Python engine, off Obsidian's main thread and with no network. */

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";
import { toBase64, unpack } from "./bytes";
import type { Files, FromWorker, ToWorker } from "./messages";

let exchange: ((message: string) => string) | undefined;

function post(message: FromWorker): void {
  self.postMessage(message);
}

async function start(files: Files): Promise<void> {
  // Pyodide asks for its two files by address. Nothing else is ever answered.
  self.fetch = (address) => {
    const name = (address instanceof Request ? address.url : address.toString()).split("/").pop();
    if (name === "python_stdlib.zip") return Promise.resolve(unpack(files.stdlib));
    if (name !== "pyodide.asm.wasm") return Promise.reject(new Error(`${name} is not embedded.`));
    const headers = { "Content-Type": "application/wasm" };
    return Promise.resolve(new Response(unpack(files.wasm).body, { headers }));
  };
  const python = await loadPyodide({
    indexURL: "https://embedded.invalid/",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  python.unpackArchive(await unpack(files.engine).arrayBuffer(), "zip", { extractDir: "/engine" });
  files.wasm = files.stdlib = files.engine = "";
  const connect = python.runPython(
    `import gc, sys
sys.path.insert(0, "/engine")
from vaultfate.app.plugin.exchange import connect
gc.freeze()  # the modules are never garbage, and one command makes little
gc.set_threshold(50_000)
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

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  answer(data).then(post, (error: unknown) => post({ failed: String(error) }));
};
