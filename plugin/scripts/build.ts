/** Builds main.js and styles.css in ../dist, from src/ and the Python that tools/plugin.py gathers. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const PYODIDE = "../node_modules/pyodide";
const COMPILER = readFileSync("../tools/plugin_bytecode.py", "utf8");

const digest = (content: string | Buffer) => createHash("sha256").update(content).digest("hex");
const packed = (content: Buffer) => gzipSync(content, { level: 9 }).toString("base64");

/** Only what has changed since the last build is compiled again. */
async function bytecode(): Promise<string> {
  const cache = `build/${digest(COMPILER + readFileSync(`${PYODIDE}/package.json`, "utf8")).slice(0, 12)}`;
  const sources = readFileSync("build/sources.zip");
  if (existsSync(`${cache}/done`) && readFileSync(`${cache}/done`, "utf8") === digest(sources)) return cache;
  mkdirSync(cache, { recursive: true });
  writeFileSync(`${cache}/sources.zip`, sources);
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  python.mountNodeFS("/cache", cache);
  python.runPython("import sys; at_start = list(sys.modules)");
  python.runPython(`${COMPILER}\npack(Path("/cache"), at_start)`);
  writeFileSync(`${cache}/library.txt`, packed(readFileSync(`${cache}/library`)));
  if (!existsSync(`${cache}/wasm.txt`)) writeFileSync(`${cache}/wasm.txt`, packed(readFileSync(`${PYODIDE}/pyodide.asm.wasm`)));
  writeFileSync(`${cache}/done`, digest(sources));
  return cache;
}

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

const cache = await bytecode();
// As strings they cost Obsidian's start almost nothing: nobody reads them until the engine starts.
const embedded = `
export const worker = \`${worker.outputFiles[0]?.text.replace(/[\\`]|\$\{/g, "\\$&")}\`;
export const wasm = "${readFileSync(`${cache}/wasm.txt`, "utf8")}";
export const library = "${readFileSync(`${cache}/library.txt`, "utf8")}";`;

await build({
  entryPoints: ["src/main.ts"],
  outfile: "../dist/main.js",
  bundle: true,
  format: "cjs",
  target: "es2022",
  external: ["obsidian"],
  banner: { js: "/*! vaultfate, MIT licence. What it bundles is credited at the end of this file. */" },
  footer: { js: `/*!\n${readFileSync("build/credits.txt", "utf8").replaceAll("*/", "* /")}*/` },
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
await build({ entryPoints: ["src/styles.css"], outfile: "../dist/styles.css", bundle: true });
