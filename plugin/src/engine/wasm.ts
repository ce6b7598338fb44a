/** Steers Pyodide round faults in WebAssembly engines. The worker runs this before Pyodide loads. */

import { unpack } from "./bytes";

/** Every instruction of wasm-gc begins with this byte. */
const GC_PREFIX = 0xfb;

function refuseGc(bytes: Uint8Array): void {
  if (bytes.includes(GC_PREFIX)) throw new WebAssembly.CompileError("wasm-gc is turned off.");
}

// Pyodide probes for wasm-gc, and does without if a probe throws. On iOS 18 a probe crashes the app.
if (self.name.endsWith("iOS")) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    refuseGc(bytes as Uint8Array);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(target, given: [Uint8Array<ArrayBuffer>]) {
      refuseGc(given[0]);
      return new target(...given);
    },
  });
}

/**
 * Has Pyodide instantiated from bytes, as streaming crashes some builds of Electron.
 * It would only log a failure to do so, and wait for ever: the promise given here rejects.
 */
export function supplyWasm(embedded: string): Promise<never> {
  let bytes: Promise<ArrayBuffer> | undefined = unpack(embedded);
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const made = WebAssembly.instantiate((await bytes) ?? new ArrayBuffer(0), imports);
      bytes = undefined;
      made.catch(reject);
      return made;
    };
  });
}
