/** Obsidian's Vault and MetadataCache. Like the real ones, they learn of changes a little late. */

import type * as real from "obsidian";
import { parse } from "yaml";
import { Adapter } from "./adapter";
import { Events } from "./events";
import { call, onChange } from "./socket";

const HEARING_MS = 50;
const INDEXING_MS = 200;

export class TFolder {
  constructor(public path: string) {}
}

export class TFile implements Pick<real.TFile, "path" | "basename" | "extension"> {
  readonly basename: string;
  readonly extension: string;

  constructor(public path: string) {
    const [, basename = "", extension = ""] = /([^/]*?)(?:\.([^./]*))?$/.exec(path) ?? [];
    this.basename = basename;
    this.extension = extension;
  }
}

export const parseFrontMatterAliases: typeof real.parseFrontMatterAliases = (properties) => {
  const { aliases } = (properties ?? {}) as { aliases?: unknown };
  return aliases ? [aliases].flat().filter((alias) => typeof alias === "string") : null;
};

export class MetadataCache extends Events implements Pick<real.MetadataCache, "getCache"> {
  private readonly caches = new Map<string, real.CachedMetadata>();

  getCache(path: string): real.CachedMetadata | null {
    return this.caches.get(path) ?? null;
  }

  index(path: string, text: string): void {
    const head = /^\uFEFF?---\r?\n([^]*?\n)?---[ \t]*(?:\r?\n|$)/.exec(text);
    const type = head ? "yaml" : /^\s*---/.test(text) ? "thematicBreak" : "paragraph";
    const start = { line: 0, col: 0, offset: 0 };
    const cache: real.CachedMetadata = { sections: [{ type, position: { start, end: start } }] };
    try {
      const properties: unknown = parse(head?.[1] ?? "", { logLevel: "error" });
      if (properties && typeof properties === "object") cache.frontmatter = properties;
    } catch {
      // Obsidian has no properties for a note whose YAML is broken.
    }
    this.caches.set(path, cache);
  }
}

export class Vault extends Events implements Pick<real.Vault, "configDir" | "getName"> {
  readonly adapter = new Adapter();
  readonly configDir = new URLSearchParams(location.search).get("settings") ?? ".obsidian";
  private readonly entries = new Map<string, TFile | TFolder>();
  private readonly texts = new Map<string, string>();
  private heard: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly name: string,
    private readonly cache: MetadataCache,
  ) {
    super();
  }

  async load(): Promise<void> {
    onChange((path) => {
      const look = () => this.look(path).catch(() => undefined);
      setTimeout(() => void (this.heard = this.heard.then(look)), HEARING_MS);
    });
    await this.enter("");
    for (const [path, text] of this.texts) this.cache.index(path, text);
  }

  getName(): string {
    return this.name;
  }

  getFiles(): TFile[] {
    return [...this.entries.values()].filter((entry) => entry instanceof TFile);
  }

  getMarkdownFiles(): TFile[] {
    return this.getFiles().filter((file) => file.extension === "md");
  }

  getAllFolders(): TFolder[] {
    return [...this.entries.values()].filter((entry) => !(entry instanceof TFile));
  }

  getFileByPath(path: string): TFile | null {
    const entry = this.entries.get(path);
    return entry instanceof TFile ? entry : null;
  }

  async create(path: string, text: string): Promise<TFile> {
    if (await this.adapter.exists(path)) throw new Error("File already exists.");
    await this.adapter.write(path, text);
    return this.learn(path, text);
  }

  async process(file: TFile, change: (text: string) => string): Promise<string> {
    const text = await this.adapter.process(file.path, change);
    this.learn(file.path, text);
    return text;
  }

  async trash(file: TFile): Promise<void> {
    await this.adapter.remove(file.path);
    this.forget(file.path);
  }

  private async look(path: string): Promise<void> {
    const found = await this.adapter.stat(path);
    if (!found) this.forget(path);
    else if (found.type === "folder") await this.enter(path);
    else this.learn(path, path.endsWith(".md") ? await this.adapter.read(path) : "");
  }

  private async enter(folder: string): Promise<void> {
    const tree = await call<[string, string | null][]>("tree", folder);
    for (const [path, text] of tree) {
      if (text === null) this.entries.set(path, new TFolder(path));
      else if (!this.entries.has(path)) this.learn(path, text, folder !== "");
    }
  }

  private learn(path: string, text: string, indexLater = true): TFile {
    const known = this.getFileByPath(path);
    if (known && this.texts.get(path) === text) return known;
    const file = known ?? new TFile(path);
    this.entries.set(path, file);
    this.texts.set(path, text);
    this.trigger(known ? "modify" : "create", file, text);
    if (indexLater) {
      setTimeout(() => {
        this.cache.index(path, text);
        this.cache.trigger("changed", file, text, this.cache.getCache(path));
      }, INDEXING_MS);
    }
    return file;
  }

  private forget(gone: string): void {
    for (const [path, entry] of this.entries) {
      if (path !== gone && !path.startsWith(`${gone}/`)) continue;
      this.entries.delete(path);
      this.texts.delete(path);
      this.trigger("delete", entry);
    }
  }
}
