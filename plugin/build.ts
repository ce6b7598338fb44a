/** Builds main.js and styles.css in dist/, from src/ and build/engine.zip. */

import { mkdir, readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const BANNER = `/*! vaultfate, MIT licence. Its Python source is in the embedded engine.zip, with the licences
of the libraries there. Also embedded, unchanged: Pyodide (MPL-2.0, source at
https://github.com/pyodide/pyodide) and CPython with its standard library (PSF-2.0). */`;

const worker = await build({
  entryPoints: ["src/engine/worker.ts"],
  bundle: true,
  write: false,
  format: "esm",
  target: "es2022",
  external: ["node:*", "ws"],
  // Electron gives workers a `process`, and Pyodide would then take itself for node.
  define: { process: "undefined", "globalThis.process": "undefined" },
  logLevel: "error",
});

const sources = {
  worker: worker.outputFiles[0]?.text ?? "",
  wasm: await readFile("node_modules/pyodide/pyodide.asm.wasm"),
  stdlib: await readFile("node_modules/pyodide/python_stdlib.zip"),
  engine: await readFile("build/engine.zip"),
};
// As strings they cost Obsidian's start almost nothing: nobody decodes them until the engine starts.
const embedded = Object.entries(sources)
  .map(([name, content]) => `export const ${name} = "${gzipSync(content).toString("base64")}";`)
  .join("\n");

await mkdir("dist", { recursive: true });
await build({
  entryPoints: ["src/main.ts"],
  outfile: "dist/main.js",
  bundle: true,
  format: "cjs",
  target: "es2022",
  external: ["obsidian"],
  banner: { js: BANNER },
  logLevel: "error",
  plugins: [
    {
      name: "embedded",
      setup(plugin) {
        plugin.onResolve({ filter: /^embedded$/ }, ({ path }) => ({ path, namespace: "files" }));
        plugin.onLoad({ filter: /./, namespace: "files" }, () => ({ contents: embedded }));
      },
    },
  ],
});
await build({ entryPoints: ["src/styles.css"], outfile: "dist/styles.css", bundle: true });
