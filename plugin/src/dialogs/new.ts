import type { Answers, Ref } from "../engine/data";
import type { Game } from "../game";
import { Dialog, plain, type Field } from "./dialog";

const STARTS = { key: "starts", name: "Starts", about: "A date or a span.", example: "Now" };

function kinds({ statuses, rules, recipes, tables }: Answers["about_new"]): Record<string, Kind> {
  const choices = (refs: Ref[]) => refs.map(({ path, title }): [string, string] => [path, title]);
  const every = { key: "every", name: "Rolls every", example: "2 weeks" };
  const deadline = { about: "A date, a window or a span.", example: "6 weeks" };
  const table = { about: "A link to one of yours.", example: "[[Roads#Night]]" };
  return {
    thread: {
      title: "Thread",
      fields: [
        { key: "status", name: "Status", choices: plain(statuses), value: "Neutral" },
        { key: "deadline", name: "Deadline", ...deadline },
      ],
    },
    quest: { title: "Quest", fields: [{ key: "tier", name: "Tier", about: "1 is the hardest." }] },
    conflict: {
      title: "Conflict",
      fields: [
        { key: "side_3", name: "One side", example: "[[Red Hand]]" },
        { key: "side_18", name: "The other side", example: "The Watch" },
        every,
      ],
    },
    clock: {
      title: "Clock",
      fields: [{ key: "rule", name: "Rule", about: "How it moves.", choices: choices(rules) }, every],
    },
    jobs: { title: "Job board", fields: [] },
    table: {
      title: "Random table",
      fields: [{ key: "table", name: "Table", ...table, suggestions: tables }, every],
    },
    rule: { title: "Ready-made table", fields: [{ key: "recipe", name: "Table", choices: choices(recipes) }] },
  };
}

interface Kind {
  title: string;
  fields: Field[];
}

/** Makes a piece, or makes one of a note that is already there. */
export class NewDialog extends Dialog {
  constructor(
    game: Game,
    private readonly note?: Ref,
  ) {
    super(game);
  }

  protected async show(): Promise<void> {
    const { note } = this;
    this.setTitle(note ? `Put ${note.title} in play` : "Add to the world");
    if (!note) this.keepDraft("new");
    const open = this.app.workspace.getActiveFile();
    const about = await this.ask("about_new", { open: open?.extension === "md" && open.path });
    if (!about) return;
    const all = kinds(about);
    const kind = () => this.values.kind ?? "thread";
    const fields = () => [...(all[kind()]?.fields ?? []), ...(kind() === "rule" ? [] : [STARTS])];
    const particular = createDiv();
    const showFields = () => {
      particular.empty();
      for (const field of fields()) this.field(field, particular);
    };
    if (note) {
      const text = "It gains a few properties and a log. Nothing that you wrote changes.";
      this.body.createDiv({ cls: "vaultfate-intro", text });
      this.values.status = "";
      const status = all.thread?.fields[0]?.choices;
      status?.unshift(["", "As in the note, or Neutral"]);
      delete all.table;
      delete all.rule;
    } else {
      this.field({ key: "name", name: "Name", example: "The Flood" });
    }
    const choices = Object.entries(all).map(([key, { title }]): [string, string] => [key, title]);
    this.field({ key: "kind", name: "Kind", choices }, this.body, showFields);
    this.body.append(particular);
    showFields();
    if (!note) this.field({ key: "description", name: "Description", long: true });
    this.button(note ? "Put it in play" : "Add", () => ({
      command: "new",
      kind: kind() === "table" ? "rule" : kind(),
      name: note?.path ?? this.values.name,
      adopt: !!note,
      description: this.values.description,
      values: Object.fromEntries(fields().map(({ key }) => [key, this.values[key]])),
    })).setCta();
  }
}
