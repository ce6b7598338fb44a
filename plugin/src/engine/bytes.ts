/** Bytes are in base64 both in main.js and on their way to Python, as neither can hold them raw. */

import type { PyodideAPI } from "pyodide";

export const LIBRARY = "/library";

export function unpack(embedded: string): Promise<ArrayBuffer> {
  const text = atob(embedded);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** Lays out what tools/plugin_bytecode.py packed. */
export function install(disk: PyodideAPI["FS"], library: Uint8Array): void {
  let at = library.indexOf(10) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(library.subarray(0, at))) as [string, number][]) {
    const file = `${LIBRARY}/${path}`;
    disk.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    disk.writeFile(file, library.subarray(at, (at += size)), { canOwn: true });
  }
}

export function toBase64(buffer: ArrayBuffer): string {
  const bytes = new Uint8Array(buffer);
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(text);
}
