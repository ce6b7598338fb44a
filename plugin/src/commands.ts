/** The command palette. A command is listed only while it has something to act on. */

import { TFile, type Plugin } from "obsidian";
import { AdvanceDialog } from "./dialogs/advance";
import { DeedDialog } from "./dialogs/deed";
import { ForecastDialog } from "./dialogs/forecast";
import { NewDialog } from "./dialogs/new";
import { chooseFolder, folderRef, ImportDialog } from "./dialogs/import";
import { Chooser, RumourDialog, UndoDialog } from "./dialogs/small";
import { StartDialog } from "./dialogs/start";
import { TwistDialog } from "./dialogs/twist";
import type { Ref, Request, World } from "./engine/data";
import type { Game } from "./game";
import { openNote } from "./words";

export async function writeBrief(game: Game): Promise<void> {
  if (game.working) return;
  const { refusal } = await game.play({ command: "brief" });
  const path = game.overview?.world?.brief;
  if (path && !refusal) await openNote(game.app, path);
}

export function addCommands(plugin: Plugin, game: Game, showPanel: () => void): void {
  const { app } = plugin;

  /** `offer` gives what the command would do now, if anything. */
  function add(id: string, name: string, offer: (world: World) => (() => void) | false): void {
    plugin.addCommand({
      id,
      name,
      checkCallback: (checking) => {
        const world = game.failure ? null : game.overview?.world;
        const run = world ? offer(world) : false;
        if (run && !checking) run();
        return !!run;
      },
    });
  }

  const play = (request: Request) => () => {
    showPanel();
    if (!game.working) void game.play(request);
  };
  const choose = <T extends Ref>(question: string, items: T[], then: (item: T) => void) =>
    items.length > 0 && (() => new Chooser(app, question, items, then).open());
  const onNote = (then: (note: Ref) => void) => () => {
    const file = app.workspace.getActiveFile();
    return file?.extension === "md" && (() => then({ path: file.path, title: file.basename }));
  };

  plugin.addCommand({ id: "show-panel", name: "Show the panel", callback: showPanel });
  plugin.addCommand({ id: "start", name: "Start a world", callback: () => new StartDialog(game).open() });
  plugin.addCommand({ id: "sample", name: "Try the sample campaign", callback: play({ command: "sample" }) });
  add("advance", "Advance to the next check day", ({ today }) =>
    play({ command: "advance", seen: today }),
  );
  add("advance-day", "Advance a day", ({ today }) =>
    play({ command: "advance", seen: today, span: "1 day" }),
  );
  add("advance-span", "Advance by any span, or with picks and real dice", (world) => () =>
    new AdvanceDialog(game, world).open(),
  );
  add("deed", "Record what the party did", ({ sections }) => {
    const cards = sections.flatMap(({ cards }) => cards).filter(({ inPlay }) => inPlay);
    const once = [...new Map(cards.map((card) => [card.path, card])).values()];
    return choose("What did the party act on?", once, (card) => new DeedDialog(game, card).open());
  });
  add("twist", "Settle a twist", ({ waiting }) => {
    const stubs = waiting.filter(({ dialog }) => dialog === "twist").map(({ ref }) => ref);
    return choose("Which twist?", stubs, (stub) => new TwistDialog(game, stub).open());
  });
  add("tell", "Tell a rumour", ({ rumours }) =>
    choose("Which rumour?", rumours, (rumour) => new RumourDialog(game, rumour).open()),
  );
  add("brief", "Write the brief", () => () => {
    showPanel();
    void writeBrief(game);
  });
  add("forecast", "Show the forecast", () => () => new ForecastDialog(game).open());
  add("undo", "Undo the last change", ({ undo }) => !!undo && (() => new UndoDialog(game).open()));
  add("new", "Add a thread, quest, conflict or clock", () => () => new NewDialog(game).open());
  add("adopt", "Make this note a thread", onNote((note) => new NewDialog(game, note).open()));
  add("adopt-any", "Put this note in play", onNote((note) => new NewDialog(game, note).open()));
  add("reopen", "Reopen this thread's last twist", onNote(({ path }) => play({ command: "reopen", path })()));
  add("import", "Import this list", onNote((note) => new ImportDialog(game, note).open()));
  add("import-folder", "Import a folder of quests or plots", () => () => chooseFolder(game));
}

/** What a right click on a note or a folder offers. */
export function addMenus(plugin: Plugin, game: Game): void {
  const listener = plugin.app.workspace.on("file-menu", (menu, file) => {
    if (game.failure || !game.overview?.world) return;
    const add = (title: string, open: () => void) =>
      menu.addItem((item) => item.setTitle(title).setIcon("dices").onClick(open));
    if (!(file instanceof TFile)) {
      if (file.path !== "/") add("Import as quests or threads", () => new ImportDialog(game, folderRef(file.path)).open());
    } else if (file.extension === "md") {
      const note = { path: file.path, title: file.basename };
      add("Put in play", () => new NewDialog(game, note).open());
      add("Import its list", () => new ImportDialog(game, note).open());
    }
  });
  plugin.registerEvent(listener);
}
