/** Obsidian's Vault and MetadataCache. Like the real ones, they learn of changes a little late. */

import type * as real from "obsidian";
import { parse } from "yaml";
import { Adapter } from "./adapter";
import { Events } from "./events";
import { call, onChange } from "./socket";

const HEARING_MS = 50;
const INDEXING_MS = 200;
const LINKED = /(?<=\[\[)[^[\]|#\\]+/g;

/** One object stands for a file or a folder, however it is renamed. */
export class TAbstractFile implements Pick<real.TAbstractFile, "path" | "name"> {
  constructor(public path: string) {}

  get name(): string {
    return this.path.slice(this.path.lastIndexOf("/") + 1);
  }
}

export class TFolder extends TAbstractFile implements Pick<real.TFolder, "isRoot"> {
  isRoot(): boolean {
    return this.path === "/";
  }
}

export class TFile extends TAbstractFile implements Pick<real.TFile, "basename" | "extension"> {
  get basename(): string {
    return this.name.replace(/\.[^.]*$/, "");
  }

  get extension(): string {
    return this.name.slice(this.basename.length + 1);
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

  /** By note, how often it links to each other. Of two notes with one name, the last is meant. */
  get resolvedLinks(): real.MetadataCache["resolvedLinks"] {
    const paths = new Map([...this.caches.keys()].flatMap((path) => [[path, path], [new TFile(path).name, path]]));
    const count = ({ links = [] }: real.CachedMetadata) => {
      const counts: Record<string, number> = {};
      for (const path of links.flatMap(({ link }) => paths.get(`${link}.md`) ?? [])) counts[path] = (counts[path] ?? 0) + 1;
      return counts;
    };
    return Object.fromEntries([...this.caches].map(([path, cache]) => [path, count(cache)]));
  }

  getFileCache(file: TFile): real.CachedMetadata | null {
    return this.getCache(file.path);
  }

  /** As in Obsidian, this triggers no "changed". */
  move(from: string, to: string): void {
    const cache = this.getCache(from);
    this.caches.delete(from);
    if (cache && to) this.caches.set(to, cache);
  }

  index(path: string, text: string): void {
    const head = /^\uFEFF?---\r?\n([^]*?\n)?---[ \t]*(?:\r?\n|$)/.exec(text);
    const type = head ? "yaml" : /^\s*---/.test(text) ? "thematicBreak" : "paragraph";
    const start = { line: 0, col: 0, offset: 0 };
    const position = { start, end: start };
    const links = (text.match(LINKED) ?? []).map((link) => ({ link, original: link, position }));
    const cache: real.CachedMetadata = { sections: [{ type, position }], links };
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
    return [...this.entries.values()].filter((entry) => entry instanceof TFolder);
  }

  getFileByPath(path: string): TFile | null {
    const entry = this.entries.get(path);
    return entry instanceof TFile ? entry : null;
  }

  getFolderByPath(path: string): TFolder | null {
    const entry = this.entries.get(path);
    return entry instanceof TFolder ? entry : null;
  }

  getAbstractFileByPath(path: string): TAbstractFile | null {
    return this.entries.get(path) ?? null;
  }

  cachedRead(file: TFile): Promise<string> {
    return Promise.resolve(this.texts.get(file.path) ?? "");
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

  /** To the vault's own trash, which is one of Obsidian's settings. */
  async trash(file: TAbstractFile): Promise<void> {
    await this.adapter.mkdir(".trash");
    let target = `.trash/${file.name}`;
    for (let n = 2; await this.adapter.exists(target); n++) target = `.trash/${file.name.replace(/(\.md)?$/, ` ${n}$1`)}`;
    await this.adapter.rename(file.path, target);
    this.forget(file.path);
  }

  /** A folder's files are each told of too. */
  async rename(file: TAbstractFile, target: string): Promise<void> {
    const from = file.path;
    await this.adapter.rename(from, target);
    for (const [old, entry] of this.below(from)) {
      const text = this.texts.get(old);
      entry.path = target + old.slice(from.length);
      for (const known of [this.entries, this.texts]) known.delete(old);
      this.entries.set(entry.path, entry);
      if (text !== undefined) this.texts.set(entry.path, text);
      this.cache.move(old, entry.path);
      this.trigger("rename", entry, old);
    }
  }

  private below(top: string): [string, TFile | TFolder][] {
    return [...this.entries].filter(([path]) => path === top || path.startsWith(`${top}/`));
  }

  private async look(path: string): Promise<void> {
    const found = await this.adapter.stat(path);
    if (!found) this.forget(path);
    else if (found.type === "file") this.learn(path, path.endsWith(".md") ? await this.adapter.read(path) : "");
    else await this.enter(path);
  }

  private async enter(folder: string): Promise<void> {
    const tree = await call<[string, string | null][]>("tree", folder);
    for (const [path, text] of tree) {
      if (this.entries.has(path)) continue;
      if (text === null) this.entries.set(path, new TFolder(path));
      else this.learn(path, text, folder !== "");
    }
  }

  private learn(path: string, text: string, indexLater = true): TFile {
    const known = this.getFileByPath(path);
    if (known && this.texts.get(path) === text) return known;
    const file = known ?? new TFile(path);
    this.entries.set(path, file);
    this.texts.set(path, text);
    for (const { index } of path.matchAll(/\//g)) {
      const folder = path.slice(0, index);
      if (!this.entries.has(folder)) this.entries.set(folder, new TFolder(folder));
    }
    this.trigger(known ? "modify" : "create", file, text);
    if (indexLater) {
      setTimeout(() => {
        this.cache.index(file.path, text);
        this.cache.trigger("changed", file, text, this.cache.getFileCache(file));
      }, INDEXING_MS);
    }
    return file;
  }

  private forget(gone: string): void {
    for (const [path, entry] of this.below(gone)) {
      this.cache.move(path, "");
      this.entries.delete(path);
      this.texts.delete(path);
      this.trigger("delete", entry);
    }
  }
}

export class FileManager {
  constructor(private readonly vault: Vault) {}

  trashFile(file: TAbstractFile): Promise<void> {
    return this.vault.trash(file);
  }

  /** Then rewrites the links to what moved, a note at a time. */
  async renameFile(file: TAbstractFile, target: string): Promise<void> {
    const notes = this.vault.getMarkdownFiles().map((note) => ({ note, names: [note.basename, note.path.slice(0, -3)] }));
    await this.vault.rename(file, target);
    const now = new Map(notes.flatMap(({ note, names }) => [[names[1], note.path.slice(0, -3)], [names[0], note.basename]]));
    const relink = (text: string) => text.replace(LINKED, (name) => now.get(name) ?? name);
    for (const { note } of notes) {
      const text = await this.vault.cachedRead(note);
      if (relink(text) !== text) await this.vault.process(note, relink);
    }
  }
}
