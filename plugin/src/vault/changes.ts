/** Keeps the engine told of which notes there are, and of those that changed. */

import {
  parseFrontMatterAliases,
  TFile,
  type App,
  type CachedMetadata,
  type Plugin,
  type TAbstractFile,
} from "obsidian";
import { Editors } from "./editors";

export interface Survey {
  name: string;
  settings: string;
  /** Whether `notes` has them all, and not just those that came, went or changed. */
  whole: boolean;
  /** By path, its aliases, title and name. Null if it is gone. */
  notes: Record<string, string[] | null>;
  /** Those that the engine should look into. The rest are read only if it asks. */
  read: string[];
}

export class Changes {
  readonly editors: Editors;
  private readonly app: App;
  private whole = true;
  private readonly saved = new Set<string>();
  private readonly indexed = new Set<string>();
  private readonly unindexed = new Set<TAbstractFile>();

  constructor(plugin: Plugin, onChange: () => void) {
    this.app = plugin.app;
    this.editors = new Editors(plugin);
    const { vault, workspace, metadataCache } = this.app;
    const hear = (file: TAbstractFile, from = file.path) => {
      if (file instanceof TFile) this.saved.add(file.path).add(from);
      else this.whole = true;
      onChange();
    };
    // Before then, Obsidian reports each file that it finds as created.
    workspace.onLayoutReady(() => {
      plugin.registerEvent(vault.on("create", (file) => file instanceof TFile && hear(file)));
      plugin.registerEvent(vault.on("modify", (file) => (this.unindexed.add(file), hear(file))));
      plugin.registerEvent(vault.on("delete", (file) => hear(file)));
      plugin.registerEvent(vault.on("rename", hear));
    });
    plugin.registerEvent(
      metadataCache.on("changed", (file) => {
        this.indexed.add(file.path);
        this.unindexed.delete(file);
        onChange();
      }),
    );
    // No event tells of a settings file, such as the one that holds Calendarium's date.
    plugin.registerEvent(workspace.on("active-leaf-change", onChange));
  }

  /** For an engine that has just started. */
  forgetAll(): void {
    this.whole = true;
  }

  /** All that is new since the last survey. `keys` finds the properties that concern the engine. */
  survey(keys: string): Survey {
    const { vault, metadataCache } = this.app;
    const survey: Survey = { name: vault.getName(), settings: vault.configDir, whole: this.whole, notes: {}, read: [] };
    const all = this.whole ? vault.getMarkdownFiles().map((file) => file.path) : [];
    const pattern = new RegExp(keys, "i");
    for (const path of new Set([...all, ...this.saved, ...this.indexed])) {
      if (!path.toLowerCase().endsWith(".md")) continue;
      const cache = metadataCache.getCache(path);
      const aliases = vault.getFileByPath(path) && otherNames(cache?.frontmatter);
      survey.notes[path] = aliases;
      if (aliases && (this.saved.has(path) || mayBeOurs(cache, pattern))) survey.read.push(path);
    }
    this.whole = false;
    this.saved.clear();
    this.indexed.clear();
    return survey;
  }

  /** From Obsidian's index alone, so that a vault with no world needs no engine. */
  mayHaveWorld(): boolean {
    return this.app.vault.getMarkdownFiles().some((file) => {
      const properties = Object.entries(this.app.metadataCache.getCache(file.path)?.frontmatter ?? {});
      return /^fate$/i.test(file.basename) || properties.some((pair) => /^fate,world$/i.test(pair.join()));
    });
  }

  /** For each note, the others that link to it, or may do as they have yet to be indexed. */
  mentioning(paths: string[]): Record<string, string[]> {
    const { resolvedLinks } = this.app.metadataCache;
    const notes = this.app.vault.getMarkdownFiles();
    const mayLink = (note: TFile, path: string) => this.unindexed.has(note) || (resolvedLinks[note.path]?.[path] ?? !resolvedLinks[note.path]);
    return Object.fromEntries(paths.map((path) => [path, notes.flatMap((note) => (note.path !== path && mayLink(note, path) ? note.path : []))]));
  }

  /** Notes that were typed in moments ago. */
  typing(): string[] {
    return this.editors.typing();
  }

  /** Saves what has been typed, so that it is played and not written over. */
  async saveEditors(only?: string): Promise<void> {
    for (const path of await this.editors.save(only)) this.saved.add(path);
  }
}

/** As `aliases_in` finds them for the command line. */
function otherNames(properties: CachedMetadata["frontmatter"]): string[] {
  const titles = Object.entries<unknown>(properties ?? {}).flatMap(([key, value]) => (/^(title|name)$/i.test(key) ? value : []));
  const names = [...(parseFrontMatterAliases(properties) ?? []), ...titles];
  return [...new Set(names.filter((name) => name && typeof name !== "object").map(String))];
}

function mayBeOurs(cache: CachedMetadata | null, keys: RegExp): boolean {
  if (!cache) return true; // not indexed yet
  if (cache.frontmatter) return Object.keys(cache.frontmatter).some((key) => keys.test(key));
  // Properties that are broken, or that start below a blank line, are the engine's to report.
  return ["yaml", "thematicBreak"].includes(cache.sections?.[0]?.type ?? "");
}
