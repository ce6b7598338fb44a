/** What main.js holds, and how it starts where WebAssembly is old or faulty. */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";
import { install, LIBRARY } from "../src/engine/bytes";
import { Campaign, CLONE, scratchFolder } from "./campaign";
import { Window } from "./window";

const MAIN = readFileSync(join(CLONE, "dist/main.js"), "utf8");

const IMPORT_EVERYTHING = `
import dis, importlib, importlib.resources, importlib.util, pkgutil, types, vaultfate

def imports(code):
    high = 0
    for step, low in zip(code.co_code[::2], code.co_code[1::2]):
        if step == dis.opmap["IMPORT_NAME"]:
            yield code.co_names[high | low]
        high = low << 8 if step == dis.EXTENDED_ARG else 0
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from imports(inner)

missing = set()
for _, name, _ in pkgutil.walk_packages(vaultfate.__path__, "vaultfate.", lambda name: None):
    spec = importlib.util.find_spec(name)
    for wanted in imports(spec.loader.get_code(name)):
        try:
            importlib.import_module(wanted or spec.parent)
        except ModuleNotFoundError as error:
            missing.add(error.name.partition(".")[0])

# Each of these imports a module from C, by name, or inside a function.
import collections, dataclasses, datetime, inspect, traceback, warnings
for codec in "utf-8-sig utf-16 utf-16-le cp1252 latin-1 unicode_escape idna".split():
    assert "cafe".encode(codec).decode(codec) == "cafe"
assert datetime.datetime.strptime("1491", "%Y").year == 1491
assert int("9" * 4000) ** 9 // 10**30000
assert collections.Counter("aab").most_common(1) == [("a", 2)]
assert inspect.signature(dataclasses.make_dataclass("Die", [("sides", int)]))
assert traceback.format_exception(ValueError("a fault"))
assert importlib.resources.files("vaultfate").joinpath("sample-vault/Fate.md").read_text()
from vaultfate.app.table import every
assert all(command.help for command in every())
" ".join(sorted(missing))`;

void test("all that the engine imports, however lazily, is in main.js", async () => {
  const library = gunzipSync(Buffer.from(/var library = "(.*)"/.exec(MAIN)![1]!, "base64"));
  const stdLibURL = join(scratchFolder(), "nothing.zip");
  writeFileSync(stdLibURL, "");
  const python = await loadPyodide({ stdLibURL, env: { PYTHONPATH: LIBRARY }, fsInit: (disk) => Promise.resolve(install(disk, library)) });
  const missing = (python.runPython(IMPORT_EVERYTHING) as string).split(" ");
  assert.ok(missing.includes("click"));
  assert.deepEqual(missing.filter((name) => !["click", "watchdog", "msvcrt"].includes(name)), []);
  assert.throws(() => python.runPython("import sqlite3"), /No module named 'sqlite3'/);
});

void test("the worker is readable, and what is bundled has its credit", () => {
  assert.ok(/^async function start\d*\(files\) \{$/m.test(MAIN));
  assert.ok(/Pyodide contributors[^]*PYTHON SOFTWARE FOUNDATION LICENSE[^]*## ruamel.yaml .*\s+.*MIT License/.test(MAIN));
  assert.ok(Buffer.byteLength(MAIN) === MAIN.length, "Beyond ASCII, its text may take twice the memory.");
});

/** Opens the sample, with `fault` run first in the engine's worker. */
async function startWith(fault: string, ending: string, expected: RegExp): Promise<void> {
  const window = await Window.on(Campaign.sample());
  const inject = `Blob = class extends Blob {
    constructor(parts, options) { super(options?.type === "text/javascript" ? [${JSON.stringify(fault)}, ...parts] : parts, options); }
  }`;
  try {
    await window.open((page) => page.addInitScript(inject), ending);
    await window.idle();
    assert.match(await window.panel.innerText(), expected);
  } finally {
    await window.close();
  }
}

void test("it starts on an iPhone without streaming, and without probing for wasm-gc", () => {
  const crashes = `
    const crash = (why) => postMessage({ failed: why });
    const probes = (bytes) => bytes.includes(0xfb) && crash("It probed.");
    const { compile: compileIt, Module: AnyModule } = WebAssembly;
    WebAssembly.instantiateStreaming = WebAssembly.compileStreaming = () => crash("It streamed.");
    WebAssembly.compile = (bytes) => (probes(bytes), compileIt(bytes));
    WebAssembly.Module = new Proxy(AnyModule, { construct: (_, [bytes]) => (probes(bytes), new AnyModule(bytes)) });`;
  return Promise.all([startWith(`{${crashes}}`, "?phone", /1491-Tarsakh-21/), startWith(`{${crashes}}`, "", /It probed/)]).then();
});

void test("an installer that is too old for the engine is named at once", async () => {
  const old = `WebAssembly.instantiate = () => WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 9, 0, 0, 0]));`;
  await startWith(old, "", /Download the latest installer/);
});
