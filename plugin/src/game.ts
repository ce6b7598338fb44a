/** The running game: it sends one request at a time, and keeps the last that it heard. */

import { Events, type App, type Plugin } from "obsidian";
import type { Answers, Overview, Problem, Refusal, Reply, Report, Request } from "./engine/data";
import { Engine, type Watch } from "./engine/engine";
import { Changes } from "./vault/changes";
import { Operations, reason, type Operation } from "./vault/operations";

const WORLD_KEY = "vaultfate-world";
const LOOK_MS = 300;
const AGAIN_MS = 1000;

export function without(problems: Problem[], others: Problem[] = []): Problem[] {
  const known = new Set(others.map((each) => JSON.stringify(each)));
  return problems.filter((each) => !known.has(JSON.stringify(each)));
}

/** Triggers "change" when there is something new to show, and "progress" as work begins and ends. */
export class Game extends Events {
  readonly app: App;
  overview?: Overview;
  report?: Report;
  refusal?: Refusal & { request: Request };
  /** Why the engine is not running. */
  failure?: string;
  /** How many of the GM's own requests are under way. */
  working = 0;
  private readonly changes: Changes;
  private readonly operations: Operations;
  private engine?: Engine;
  private last: Promise<unknown> = Promise.resolve();
  private timer?: number;

  constructor(plugin: Plugin) {
    super();
    this.app = plugin.app;
    this.changes = new Changes(plugin, () => this.lookIn(LOOK_MS));
    this.operations = new Operations(this.app, this.changes);
  }

  start(): void {
    this.stop();
    this.failure = undefined;
    this.engine = new Engine(() => this.changes.forgetAll());
    this.trigger("change");
    void this.look();
  }

  stop(): void {
    window.clearTimeout(this.timer);
    this.timer = undefined;
    this.engine?.stop("The plugin was turned off.");
    this.engine = undefined;
  }

  chooseWorld(path: string): void {
    this.app.saveLocalStorage(WORLD_KEY, path);
    this.dismiss();
    void this.look();
  }

  dismiss(): void {
    this.report = this.refusal = undefined;
    this.trigger("change");
  }

  /** For a dialog, which shows a refusal itself. */
  async request(request: Request, watch?: Watch): Promise<Reply> {
    this.working++;
    this.trigger("progress");
    const reply = await this.send(request, watch);
    this.working--;
    this.trigger("progress");
    return reply;
  }

  /** A refusal is shown in the panel. */
  async play(request: Request): Promise<Reply> {
    const reply = await this.request(request);
    if (reply.refusal) {
      this.refusal = { ...reply.refusal, request };
      this.trigger("change");
    }
    return reply;
  }

  async ask<K extends keyof Answers>(
    command: K,
    details: object = {},
    watch?: Watch,
  ): Promise<{ answer?: Answers[K]; refusal?: Refusal }> {
    const { answer, refusal } = await this.request({ command, ...details }, watch);
    return { answer: answer as Answers[K] | undefined, refusal };
  }

  private lookIn(delay: number): void {
    if (this.engine) this.timer ??= window.setTimeout(() => void this.look(), delay);
  }

  /** Takes in what changed, and obeys any box that was ticked. */
  private async look(): Promise<void> {
    this.timer = undefined;
    await this.send({ command: "look" });
  }

  private send(request: Request, watch?: Watch): Promise<Reply> {
    const engine = this.engine;
    const reply = this.last
      .then(() => this.converse(engine, request, watch))
      .then((reply) => this.hear(reply))
      .catch((error): Reply => {
        this.fail(engine, error);
        return { refusal: { message: "The engine has stopped. See the panel.", problems: [] } };
      });
    return (this.last = reply);
  }

  /** The engine asks for file operations, one after another, until it has its reply. */
  private async converse(engine: Engine | undefined, request: Request, watch?: Watch): Promise<Reply> {
    if (!engine) throw new Error("The engine is not running.");
    if (watch?.signal.aborted) return {};
    if (request.command !== "look") await this.changes.saveEditors().catch(() => undefined);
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
    if (reply.again) this.lookIn(AGAIN_MS);
    if (reply.report) {
      this.report = reply.report;
      this.refusal = undefined;
      this.trigger("report", reply.report);
    }
    const isNew = JSON.stringify(reply.overview ?? this.overview) !== JSON.stringify(this.overview);
    const mended = without(this.overview?.problems ?? [], (reply.overview ?? this.overview)?.problems);
    const causes = this.refusal?.problems ?? [];
    if (without(causes, mended).length < causes.length) this.refusal = undefined;
    this.overview = reply.overview ?? this.overview;
    const world = this.overview?.world?.path;
    if (world && reply.report) this.app.saveLocalStorage(WORLD_KEY, world);
    if (isNew || reply.report) this.trigger("change");
    return reply;
  }

  private fail(engine: Engine | undefined, error: unknown): void {
    if (!engine || engine !== this.engine) return;
    this.stop();
    this.failure = reason(error);
    this.trigger("change");
  }
}
