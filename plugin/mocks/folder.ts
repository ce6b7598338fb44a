/** A real folder, with the file operations of Obsidian's desktop adapter. */

import { existsSync, watch, type FSWatcher } from "node:fs";
import * as fs from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";

const WRITES = new Set(["write", "append", "mkdir", "rename", "remove", "rmdir"]);

export class Folder {
  /** Tests set this, to stop the host at a write or to act just before one. */
  beforeWrite?: (operation: string, path: string, body: Buffer) => Promise<void> | void;
  private readonly watchers = new Map<string, FSWatcher>();
  readonly root: string;

  constructor(
    root: string,
    private readonly onChange: (path: string) => void,
  ) {
    this.root = resolve(root);
  }

  async perform(operation: string, path: string, body: Buffer): Promise<unknown> {
    const file = this.inside(path);
    if (WRITES.has(operation)) await this.beforeWrite?.(operation, path, body);
    switch (operation) {
      case "read":
        return fs.readFile(file);
      case "write": // empties the file first, as Obsidian does
        return fs.writeFile(file, body);
      case "append":
        return fs.appendFile(file, body);
      case "mkdir":
        return void (await fs.mkdir(file, { recursive: true }));
      case "remove":
        return fs.unlink(file);
      case "rmdir":
        return fs.rm(file, { recursive: true });
      case "rename": {
        const target = this.inside(body.toString());
        if (existsSync(target)) throw new Error("Destination file already exists!");
        return fs.rename(file, target);
      }
      case "stat":
        return stat(file);
      case "list":
        return this.list(path);
      case "tree":
        return this.tree(path);
    }
    throw new Error(`There is no operation called ${operation}.`);
  }

  close(): void {
    for (const watcher of this.watchers.values()) watcher.close();
  }

  private inside(path: string): string {
    const file = join(this.root, path);
    if (relative(this.root, file).split(sep)[0] === "..") throw new Error("Outside the vault.");
    return file;
  }

  private async list(folder: string): Promise<{ files: string[]; folders: string[] }> {
    const entries = await fs.readdir(this.inside(folder), { withFileTypes: true });
    const paths = (folders: boolean) =>
      entries.filter((e) => e.isDirectory() === folders).map((e) => child(folder, e.name));
    return { files: paths(false), folders: paths(true) };
  }

  /** Every visible file below a folder, with the text of notes. Each folder is then watched. */
  private async tree(folder: string): Promise<[string, string | null][]> {
    this.watchers.get(folder)?.close();
    const watcher = watch(this.inside(folder), (_, name) => {
      if (name && !name.startsWith(".")) this.onChange(child(folder, name));
    });
    this.watchers.set(folder, watcher.on("error", watcher.close.bind(watcher)));
    const { files, folders } = await this.list(folder);
    const visible = (path: string) => !/(^|\/)\./.test(path);
    const found = await Promise.all(
      files.filter(visible).map(async (path): Promise<[string, string]> => {
        return [path, path.endsWith(".md") ? await fs.readFile(this.inside(path), "utf8") : ""];
      }),
    );
    const below: [string, string | null][] = [];
    for (const path of folders.filter(visible)) below.push([path, null], ...(await this.tree(path)));
    return [...found, ...below];
  }
}

function child(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

async function stat(file: string): Promise<unknown> {
  const found = await fs.stat(file).catch(() => null);
  const type = found?.isDirectory() ? "folder" : "file";
  return found && { type, ctime: found.birthtimeMs, mtime: found.mtimeMs, size: found.size };
}
