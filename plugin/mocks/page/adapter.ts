/** Obsidian's DataAdapter, over the server's folder. */

import type * as real from "obsidian";
import { call } from "./socket";

export const base64ToArrayBuffer: typeof real.base64ToArrayBuffer = (base64) => {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length); // `from` would leave 50 bytes of garbage for each
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes.buffer;
};

type Reads = "exists" | "stat" | "list" | "read" | "readBinary";
type Writes = "write" | "writeBinary" | "append" | "process" | "mkdir" | "rename" | "remove" | "rmdir";

export class Adapter implements Pick<real.DataAdapter, Reads | Writes> {
  private last: Promise<unknown> = Promise.resolve();

  async exists(path: string): Promise<boolean> {
    return (await this.stat(path)) !== null;
  }

  stat(path: string): Promise<real.Stat | null> {
    return call("stat", path);
  }

  list(path: string): Promise<real.ListedFiles> {
    return call("list", path === "/" ? "" : path);
  }

  async readBinary(path: string): Promise<ArrayBuffer> {
    await this.last;
    return call("read", path);
  }

  read(path: string): Promise<string> {
    return this.inTurn(() => text(path));
  }

  write(path: string, data: string): Promise<void> {
    return this.inTurn(() => call("write", path, data));
  }

  writeBinary(path: string, data: ArrayBuffer): Promise<void> {
    return this.inTurn(() => call("write", path, data));
  }

  append(path: string, data: string): Promise<void> {
    return this.inTurn(() => call("append", path, data));
  }

  /** Atomic among the app's own writes. Another program may still write in between. */
  process(path: string, change: (data: string) => string): Promise<string> {
    return this.inTurn(async () => {
      const before = await text(path);
      const after = change(before);
      if (after !== before) await call("write", path, after);
      return after;
    });
  }

  mkdir(path: string): Promise<void> {
    return this.inTurn(() => call("mkdir", path));
  }

  rename(path: string, target: string): Promise<void> {
    return this.inTurn(() => call("rename", path, target));
  }

  remove(path: string): Promise<void> {
    return this.inTurn(() => call("remove", path));
  }

  rmdir(path: string): Promise<void> {
    return this.inTurn(() => call("rmdir", path));
  }

  private inTurn<T>(operation: () => Promise<T>): Promise<T> {
    const result = this.last.then(operation);
    this.last = result.catch(() => undefined);
    return result;
  }
}

async function text(path: string): Promise<string> {
  const bytes = await call<ArrayBuffer>("read", path);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}
