/** Made by build.ts. Each is gzipped, then in base64. */
declare module "embedded" {
  export const worker: string;
  export const wasm: string;
  export const stdlib: string;
  export const engine: string;
}

declare module "pyodide/pyodide.asm.mjs" {
  import type { loadPyodide } from "pyodide";
  const create: NonNullable<Parameters<typeof loadPyodide>[0]>["createPyodideModule"];
  export default create;
}
