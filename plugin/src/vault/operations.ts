/** Does what the engine asks with the vault's files. vaultfate/app/plugin/host.py is the other end. */

import { base64ToArrayBuffer, type App } from "obsidian";
import type { Changes } from "./changes";

export type Operation =
  | { do: "survey"; keys: string }
  | { do: "folders" }
  | { do: "mentioning"; paths: string[] }
  | { do: "read"; paths: string[]; limit: number }
  | { do: "modified" | "list" | "delete"; path: string }
  | { do: "write" | "append"; path: string; text: string }
  | { do: "publish"; path: string; base64: string }
  | { do: "swap"; path: string; before: string | null; after: string | null }
  | { do: "wait"; seconds: number };

const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
/** Obsidian may or may not pass a byte-order mark on. */
const bare = (text: string) => text.replace(/^\uFEFF/, "");

export const reason = (error: unknown) => (error instanceof Error ? error.message : String(error));

export class Operations {
  constructor(
    private readonly app: App,
    private readonly changes: Changes,
  ) {}

  async perform(operation: Operation): Promise<unknown> {
    const { adapter } = this.app.vault;
    switch (operation.do) {
      case "survey":
        return this.changes.survey(operation.keys);
      case "folders":
        return (await adapter.list("/")).folders;
      case "mentioning":
        return this.changes.mentioning(operation.paths);
      case "read":
        return Promise.all(operation.paths.map((path) => this.read(path, operation.limit)));
      case "modified": {
        const found = await adapter.stat(operation.path);
        return found && found.mtime / 1000;
      }
      case "list":
        return this.list(operation.path);
      case "delete":
        return this.remove(operation.path);
      case "write":
        return this.write(operation.path, operation.text);
      case "publish":
        return this.publish(operation.path, base64ToArrayBuffer(operation.base64));
      case "append":
        return adapter.append(operation.path, operation.text);
      case "swap":
        return this.swap(operation.path, operation.before, operation.after);
      case "wait":
        return new Promise((resolve) => window.setTimeout(resolve, operation.seconds * 1000));
    }
  }

  private async read(path: string, limit: number): Promise<ArrayBuffer | { error: string } | null> {
    const { adapter } = this.app.vault;
    try {
      const found = await adapter.stat(path);
      if (found?.type !== "file") return null;
      return found.size > limit ? { error: "it is too large" } : await adapter.readBinary(path);
    } catch (error) {
      return (await adapter.exists(path)) ? { error: reason(error) } : null;
    }
  }

  private async list(folder: string): Promise<string[]> {
    const { adapter } = this.app.vault;
    const path = folder.slice(0, -1);
    try {
      return (await adapter.list(path)).files.map((file) => file.slice(folder.length));
    } catch (error) {
      if (await adapter.exists(path)) throw error;
      return [];
    }
  }

  private async remove(path: string): Promise<void> {
    const { adapter } = this.app.vault;
    if (await adapter.exists(path)) await adapter.remove(path);
  }

  private async makeFolderFor(path: string): Promise<void> {
    const { adapter } = this.app.vault;
    if (folderOf(path) && !(await adapter.exists(folderOf(path)))) await adapter.mkdir(folderOf(path));
  }

  private async write(path: string, text: string): Promise<void> {
    await this.makeFolderFor(path);
    await this.app.vault.adapter.write(path, text);
  }

  /** All or nothing. Obsidian won't rename over a file. */
  private async publish(path: string, content: ArrayBuffer): Promise<void> {
    const draft = `${path.replace(/\.[^./]*$/, "")}.draft`;
    await this.makeFolderFor(path);
    await this.app.vault.adapter.writeBinary(draft, content);
    await this.remove(path);
    await this.app.vault.adapter.rename(draft, path);
  }

  /** Whether the note held `before`, counting what is typed in its editor, and so was changed. */
  private async swap(path: string, before: string | null, after: string | null): Promise<boolean> {
    const { vault, fileManager } = this.app;
    const { editors } = this.changes;
    if (before !== null && after !== null && (await editors.edit(path, before, after))) return true;
    await this.changes.saveEditors(path);
    const exists = await vault.adapter.exists(path);
    if (exists !== (before !== null)) return false;
    if (before === null) {
      await this.makeFolderFor(path);
      await vault.create(path, after ?? "");
      return true;
    }
    let fits = false;
    const change = (text: string) => {
      fits = bare(text) === bare(before) && !editors.isUnsaved(path);
      return fits ? (after ?? text) : text;
    };
    // Obsidian may not have heard yet of a note that the command line has just made.
    const file = vault.getFileByPath(path);
    await (file ? vault.process(file, change) : vault.adapter.process(path, change));
    if (fits && after === null) await (file ? fileManager.trashFile(file) : this.remove(path));
    return fits;
  }
}
