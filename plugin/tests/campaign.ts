/** A real folder, and the command line on it. */

import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const CLONE = fileURLToPath(new URL("../..", import.meta.url));
export const PYTHON = process.env.VAULTFATE_PYTHON ?? "python3";

export type Snapshot = Record<string, string>;

const scratch = fs.mkdtempSync(join(tmpdir(), "vaultfate-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

export const scratchFolder = () => fs.mkdtempSync(join(scratch, "folder-"));

export class Campaign {
  /** All have one name, as a world with no title is called after its vault. */
  readonly root = join(scratchFolder(), "Saltmere");

  constructor(copyOf?: string) {
    if (copyOf) fs.cpSync(copyOf, this.root, { recursive: true });
    fs.mkdirSync(join(this.root, ".obsidian"), { recursive: true });
  }

  static sample(): Campaign {
    return new Campaign(join(CLONE, "sample-vault"));
  }

  copy(): Campaign {
    return new Campaign(this.root);
  }

  run(...command: string[]): string {
    return execFileSync(PYTHON, this.arguments(command), { encoding: "utf8", stdio: "pipe" });
  }

  start(...command: string[]): ChildProcess {
    return spawn(PYTHON, ["-u", ...this.arguments(command)]);
  }

  has(path: string): boolean {
    return fs.existsSync(join(this.root, path));
  }

  count(folder: string): number {
    return fs.readdirSync(join(this.root, folder)).length;
  }

  read(path: string): string {
    return fs.readFileSync(join(this.root, path), "utf8");
  }

  write(path: string, content: string | Buffer): void {
    fs.mkdirSync(dirname(join(this.root, path)), { recursive: true });
    fs.writeFileSync(join(this.root, path), content);
  }

  remove(path: string): void {
    fs.rmSync(join(this.root, path), { recursive: true, force: true });
  }

  /** Every file that Obsidian shows, with a character for each byte. */
  snapshot(): Snapshot {
    const entries = fs.readdirSync(this.root, { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile()).map((e) => join(e.parentPath, e.name));
    const named = files.map((file) => [relative(this.root, file).replaceAll(sep, "/"), file] as const);
    const shown = named.filter(([path]) => !path.startsWith("."));
    return Object.fromEntries(shown.map(([path, file]) => [path, fs.readFileSync(file, "latin1")]));
  }

  private arguments(command: string[]): string[] {
    return ["-m", "vaultfate", "--vault", this.root, ...command];
  }
}

/** The text with the last empty box that has these words ticked. */
export function ticked(text: string, words: string): string {
  const lines = text.split("\n");
  const at = lines.findLastIndex((line) => line.startsWith("- [ ] ") && line.includes(words));
  if (at < 0) throw new Error(`There is no box with "${words}".`);
  return lines.with(at, lines[at]?.replace("[ ]", "[x]") ?? "").join("\n");
}
