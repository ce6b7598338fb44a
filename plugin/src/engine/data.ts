/** What vaultfate/app/plugin sends to be shown. All text is plain, never Markdown or HTML. */

export interface Ref {
  path: string;
  title: string;
}

export type Tone = "good" | "bad" | "alert" | "plain";

/** A sentence, in pieces. One with a path names a note. */
export type Words = { text: string; path?: string; tone?: Tone }[];

export type Value = string | boolean | string[];
export type Values = Record<string, Value>;

/** One of the engine's commands, with some of its values. */
export interface Action {
  /** Blank in a remedy that tries the same request again, with these values added. */
  command: string;
  values?: Values;
  /** For its form, in place of the command's label. */
  title?: string;
  /** Whether it is played at once, with no form. */
  now?: boolean;
  /** It is refused if any of these is no longer what the GM saw. */
  seen?: { today?: string; undo?: string; redo?: string; about?: string[] };
}

export interface Button extends Action {
  label: string;
  hint?: string;
}

export interface Problem {
  path: string;
  line: number;
  message: string;
  blocking: boolean;
  remedies: Button[];
}

export interface Refusal {
  message: string;
  problems: Problem[];
  remedies: Button[];
  /** The names of those that it is about. */
  fields: string[];
}

/** An entry in the table of commands. */
export interface Command {
  name: string;
  label: string;
  /** The field that takes a note, if one does. */
  field: string;
  /** The kinds of ours that it takes. With none, it takes any other note. */
  kinds: string[];
}

export interface Field {
  name: string;
  label: string;
  help: string;
  type: "text" | "prose" | "flag" | "number" | "date" | "span" | "note" | "choice";
  default: Value;
  choices: { value: string; label: string; hint: string }[];
  many: boolean;
  required: boolean;
  example: string;
  /** How its value is understood: the day that a date means, or why it can't be read. */
  echo: string;
}

export interface Form {
  label: string;
  /** The title of the note that it was opened on. */
  subject: Ref | null;
  /** A heading starts with "## ". */
  about: string[];
  fields: Field[];
  /** Whether its command only looks, and so is run at each change. */
  looks: boolean;
  /** What it would do. */
  preview: { lines: string[]; problems: Problem[] } | null;
}

export interface Gauge {
  shape: "pips" | "bar" | "clock";
  label: string;
  value: number;
  low: number;
  high: number;
  tone: Tone;
  ends: string[];
}

/** What a command that only looks has to show. */
export interface Page {
  lines: string[];
  tables: { title: string; columns: string[]; rows: (Words[number] & { share?: number })[][] }[];
  footer: string[];
  problems: Problem[];
}

export interface Card extends Ref {
  kind: string;
  /** A word, if it is where the party is or close by. */
  near: string;
  badges: { text: string; tone: Tone }[];
  gauges: Gauge[];
  /** Shown beside the gauges. */
  aside: string;
  facts: Words[];
}

export interface Waiting {
  ref: Ref;
  text: string;
  remedy: Button | null;
}

export interface World extends Ref {
  today: string;
  weekday: string;
  outlook: string;
  party: Words;
  /** The first is the one that the GM most likely wants. */
  moves: Button[];
  /** Undo and redo, where there is something to take back or make again. */
  steps: Button[];
  waiting: Waiting[];
  /** What the last advance brought, the latest first. */
  recent: { date: string; words: Words; turn: boolean }[];
  sections: { title: string; cards: Card[] }[];
}

export interface Overview {
  /** `sample` is the folder, for the sample campaign. */
  worlds: (Ref & { sample: string })[];
  /** The path of the one that is shown. */
  chosen: string;
  /** Null if there is none, or it can't be read. */
  world: World | null;
  problems: Problem[];
}

export interface Report {
  label: string;
  movedTime: boolean;
  /** What the party did before the days passed. */
  deeds: Report["days"][number]["entries"];
  days: { date: string; entries: { ref: Ref; words: Words }[] }[];
  messages: string[];
  problems: Problem[];
  /** The path of a note that the GM will want to read now. */
  open?: string;
}

export interface Timeline {
  /** The latest first, so what is scheduled comes before today. */
  days: { date: string; away: string; ahead: boolean; lines: Words[] }[];
  /** The people, places and pieces that it can be narrowed to. */
  subjects: Ref[];
  /** Whether any days were left off. */
  more: boolean;
}

export type Request =
  | { want: "look" | "commands" | "sample" }
  | { want: "offers"; buttons: Button[] }
  | { want: "timeline"; about: string; most: number }
  | ({ want: "run" } & Action)
  | ({ want: "form"; given: Values; open: string } & Action);

export interface Reply {
  overview?: Overview;
  report?: Report;
  refusal?: Refusal;
  commands?: Command[];
  /** Those of the buttons that could do something now. */
  offers?: Button[];
  timeline?: Timeline;
  form?: Form;
  page?: Page;
  /** The command can't go on until this is answered. */
  question?: Form;
  /** Notes are still being typed in, or the vault is busy, so look again soon. */
  again?: boolean;
}
