/** What vaultfate/app/plugin sends to be shown. All text is plain, never Markdown or HTML. */

export interface Ref {
  path: string;
  title: string;
}

export type Tone = "good" | "bad" | "alert" | "plain";

/** A sentence, in pieces. One with a path names a note. */
export type Words = { text: string; path?: string; tone?: Tone }[];

export interface Problem {
  path: string;
  line: number;
  message: string;
  blocking: boolean;
}

export interface Refusal {
  message: string;
  problems: Problem[];
}

export type Gauge =
  | { shape: "pips"; label: string; value: number; of: number; tone: Tone }
  | { shape: "clock"; label: string; value: number; of: number }
  | { shape: "bar"; label: string; value: number; low: number; high: number; ends: string[] };

export interface Card extends Ref {
  /** Whether the party can act on it. */
  inPlay: boolean;
  badges: { text: string; tone: Tone }[];
  gauges: Gauge[];
  /** Shown beside the gauges. */
  aside: string;
  /** Shown when the pointer rests on them. */
  hint: string;
  facts: Words[];
}

export interface Waiting {
  ref: Ref;
  text: string;
  /** The dialog that deals with it, if there is one. */
  dialog: "twist" | "tell" | "reason" | null;
  /** Or the move that does. */
  move: Move | null;
}

export interface Move {
  label: string;
  date: string;
  request: Request;
}

export interface World extends Ref {
  today: string;
  weekday: string;
  nextCheck: string;
  /** The first is the one that the GM most likely wants. */
  moves: Move[];
  undo: string;
  waiting: Waiting[];
  /** What the last advance brought, the weightiest first. */
  recent: { date: string; words: Words }[];
  /** The path of today's. */
  brief: string | null;
  sections: { title: string; cards: Card[] }[];
  picks: (Ref & { picked: boolean; total: number | null; dice: string })[];
  /** Rules that rest, and that an advance may play for its span. */
  resting: Ref[];
  rumours: Ref[];
}

export interface Overview {
  worlds: Ref[];
  /** Null if there is none, or it can't be read. */
  world: World | null;
  problems: Problem[];
}

export interface Report {
  label: string;
  movedTime: boolean;
  days: { date: string; entries: { ref: Ref; words: Words }[] }[];
  messages: string[];
  problems: Problem[];
}

export interface Request {
  command: string;
  [argument: string]: unknown;
}

export interface Reply {
  overview?: Overview;
  report?: Report;
  refusal?: Refusal;
  answer?: unknown;
  /** Notes are still being typed in, or the vault is busy, so look again soon. */
  again?: boolean;
}

/** An If that is still to be ticked. `label` is its Markdown, by which the engine knows it. */
export interface Trigger {
  label: string;
  text: string;
}

/** By command, what it answers. None of these writes anything. */
export interface Answers {
  about_start: { calendars: { value: string; title: string; today: string }[]; problems: Problem[] };
  about_new: { statuses: string[]; recipes: Ref[]; rules: Ref[]; tables: string[] };
  about_list: { headings: Ref[] };
  about_deed: {
    effects: { label: string; effect: string; tone: Tone }[];
    triggers: Trigger[];
    mayTake: boolean;
    example: string;
  };
  about_rumour: { words: string; news: string };
  about_import: { names: string[]; messages: string[]; problems: Problem[] };
  about_twist: {
    stub: Ref;
    /** What the stub says, by heading. */
    parts: { title: string; lines: Words[] }[];
    triggers: Trigger[];
    thread: Ref | null;
    statuses: string[];
    suggested: string | null;
    typed: { status: string; deadline: string; title: string; description: string };
    now: { status: string; deadline: string };
  };
  forecast: {
    caption: string;
    /** Whether more plays would narrow the margin. */
    rough: boolean;
    sections: {
      title: string;
      rows: { ref: Ref; text: string; shares: { label: string; share: number; tone: Tone }[] }[];
    }[];
  };
}
