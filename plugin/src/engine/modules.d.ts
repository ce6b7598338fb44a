/** Made by scripts/build.ts. */
declare module "embedded" {
  /** JavaScript, as text. */
  export const worker: string;
  /** Pyodide, gzipped and then in base64. */
  export const wasm: string;
  /** The engine and the modules that it imports, as bytecode. Packed in the same way. */
  export const library: string;
}

declare module "pyodide/pyodide.asm.mjs" {
  import type { loadPyodide } from "pyodide";
  const create: NonNullable<Parameters<typeof loadPyodide>[0]>["createPyodideModule"];
  export default create;
}
