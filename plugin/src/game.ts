/** The running game: it sends one request at a time, and keeps the last that it heard. */

import { Events, type App, type Plugin } from "obsidian";
import type { Action, Command, Overview, Problem, Refusal, Reply, Report, Request } from "./engine/data";
import { Engine, type Watch } from "./engine/engine";
import { Changes } from "./vault/changes";
import { Operations, reason, type Operation } from "./vault/operations";

const WORLD_KEY = "vaultfate-world";
const PANEL_KEY = "vaultfate-panel";
const LOOK_MS = 300;
const AGAIN_MS = 1000;
const NO_WORLD: Overview = { worlds: [], chosen: "", world: null, problems: [] };

interface Remembered {
  version: string;
  overview?: Overview;
  commands: Command[];
}

export function without(problems: Problem[], others: Problem[] = []): Problem[] {
  const key = ({ path, message }: Problem) => `${path}:${message}`;
  const known = new Set(others.map(key));
  return problems.filter((each) => !known.has(key(each)));
}

/** Triggers "change" when there is something new to show, and "progress" as work begins and ends. */
export class Game extends Events {
  readonly app: App;
  overview?: Overview;
  commands: Command[] = [];
  report?: Report;
  refusal?: Refusal & { action: Action };
  /** Why the engine is not running. */
  failure?: string;
  /** Whether `overview` is only the last that was known, as the engine has yet to answer. */
  stale = true;
  /** How many of the GM's own requests are under way. */
  working = 0;
  private readonly version: string;
  private readonly changes: Changes;
  private readonly operations: Operations;
  private engine?: Engine;
  private awake = false;
  private last: Promise<unknown> = Promise.resolve();
  private timer?: number;

  constructor(plugin: Plugin) {
    super();
    this.app = plugin.app;
    this.version = plugin.manifest.version;
    this.changes = new Changes(plugin, () => this.lookIn(LOOK_MS));
    this.operations = new Operations(this.app, this.changes);
    const last = this.app.loadLocalStorage(PANEL_KEY) as Remembered | null;
    if (last?.version === this.version) [this.overview, this.commands] = [last.overview, last.commands];
  }

  start(): void {
    this.stop();
    this.failure = this.refusal = undefined;
    this.stale = true;
    this.engine = new Engine(() => this.changes.forgetAll());
    this.trigger("change");
    void this.look();
  }

  stop(): void {
    window.clearTimeout(this.timer);
    this.engine?.stop("The plugin was turned off.");
    this.timer = this.engine = undefined;
    this.awake = false;
  }

  chooseWorld(path: string): void {
    this.app.saveLocalStorage(WORLD_KEY, path);
    this.dismiss();
    void this.request({ want: "look" });
  }

  dismiss(): void {
    this.report = this.refusal = undefined;
    this.trigger("change");
  }

  /** It waits its turn behind any other. */
  async request(request: Request, watch?: Watch): Promise<Reply> {
    this.working++;
    this.trigger("progress");
    const reply = await this.send(request, watch);
    this.working--;
    this.trigger("progress");
    return reply;
  }

  /** Shows it in the panel, for a click that has no form. */
  refuse(refusal: Refusal, action: Action): void {
    this.refusal = { ...refusal, action };
    this.trigger("change");
    this.trigger("refusal");
  }

  private lookIn(delay: number): void {
    if (this.engine) this.timer ??= window.setTimeout(() => void this.look(), delay);
  }

  /** Takes in what changed, and obeys any box that was ticked. */
  private async look(): Promise<void> {
    this.timer = undefined;
    if (this.awake || this.overview?.worlds.length || this.changes.mayHaveWorld()) await this.send({ want: "look" });
    else if (this.stale) this.hear({ overview: NO_WORLD });
    const remembered: Remembered = { version: this.version, overview: this.overview, commands: this.commands };
    this.app.saveLocalStorage(PANEL_KEY, remembered);
  }

  /** For what the GM didn't ask for, and needn't see the engine work on. */
  send(request: Request, watch?: Watch): Promise<Reply> {
    const { engine, awake } = this;
    this.awake = true;
    const reply = this.last
      .then(() => this.converse(engine, request, watch))
      .then((reply) => this.hear(reply))
      .catch((error): Reply => {
        this.fail(engine, error);
        return { refusal: { message: "The engine has stopped. See the panel.", problems: [], remedies: [], fields: [] } };
      });
    this.last = reply;
    // It loads every command, so it comes after what the GM is waiting for.
    if (!awake) void this.send({ want: "commands" }).then(() => this.lookIn(LOOK_MS));
    return reply;
  }

  /** The engine asks for file operations, one after another, until it has its reply. */
  private async converse(engine: Engine | undefined, request: Request, watch?: Watch): Promise<Reply> {
    if (!engine) throw new Error("The engine is not running.");
    if (watch?.signal.aborted) return {};
    if (request.want === "run" || request.want === "form") await this.changes.saveEditors().catch(() => undefined);
    const world: unknown = this.app.loadLocalStorage(WORLD_KEY);
    let message: object = { request: { world, ...request }, typing: this.changes.typing() };
    for (;;) {
      const said = (await engine.say(message, watch)) as { reply: Reply } | Operation | null;
      if (!said) return { again: true }; // that look starts a new worker
      if ("reply" in said) return said.reply;
      message = await this.operations.perform(said).then(
        (result) => ({ result: result ?? null }),
        (error: unknown) => ({ error: reason(error) }),
      );
    }
  }

  private hear(reply: Reply): Reply {
    const { overview = this.overview, report, commands } = reply;
    if (reply.again) this.lookIn(AGAIN_MS);
    const isNew = !!reply.overview && (this.stale || !!report || JSON.stringify(overview) !== JSON.stringify(this.overview));
    const mended = without(this.overview?.problems ?? [], overview?.problems);
    const causes = this.refusal?.problems ?? [];
    if (report || without(causes, mended).length < causes.length) this.refusal = undefined;
    const kept = overview?.chosen === this.overview?.chosen ? this.report : undefined;
    this.report = report ?? (kept && { ...kept, problems: without(kept.problems, mended) });
    this.overview = overview;
    this.commands = commands ?? this.commands;
    this.stale &&= !reply.overview;
    if (overview?.chosen && report) this.app.saveLocalStorage(WORLD_KEY, overview.chosen);
    if (commands) this.trigger("commands");
    if (isNew) this.trigger("change");
    if (report) this.trigger("report");
    return reply;
  }

  private fail(engine: Engine | undefined, error: unknown): void {
    if (!engine || engine !== this.engine) return;
    this.stop();
    this.failure = reason(error);
    this.trigger("change");
  }
}
