/** The command palette and the menu of a right click, both made from the engine's table. */

import { TFile, type Plugin } from "obsidian";
import { actionsOn, addToMenu, importQuests, perform, removeSample, reopening, trySample } from "./actions";
import type { Action, World } from "./engine/data";
import type { Game } from "./game";

/** Hotkeys are bound to a command's id, so these keep theirs. */
const IDS: Record<string, string> = { advance: "advance-span", act: "deed", news: "tell", import: "import-any" };

export function addCommands(plugin: Plugin, game: Game, showPanel: (tab?: "timeline" | "search") => void): void {
  const added = new Set<string>();

  /** `offer` gives what the command would do now. With nothing to act on, it isn't listed. */
  function add(id: string, name: string, offer: (world: World) => Action | (() => void) | false | undefined): void {
    if (added.has(id)) return;
    added.add(id);
    plugin.addCommand({
      id,
      name,
      checkCallback: (checking) => {
        const world = game.failure ? null : game.overview?.world;
        const offered = world && offer(world);
        if (!offered || checking) return !!offered;
        if (typeof offered === "function") offered();
        else perform(game, offered);
        return true;
      },
    });
  }

  const onNote = (action: (name: string) => Action) => () => {
    const file = plugin.app.workspace.getActiveFile();
    return file?.extension === "md" && action(file.path);
  };
  const move = (values: Action["values"]) => ({ today }: World) => ({ command: "advance", values, now: true, seen: { today } });

  plugin.addCommand({ id: "show-panel", name: "Show the panel", callback: () => showPanel() });
  plugin.addCommand({ id: "start", name: "Start a world", callback: () => perform(game, { command: "init" }) });
  plugin.addCommand({ id: "sample", name: "Try the sample campaign", callback: () => trySample(game) });
  add("remove-sample", "Remove the sample campaign", () => {
    const folder = game.overview?.worlds.find(({ sample }) => sample)?.sample;
    return !!folder && (() => void removeSample(game, folder));
  });
  add("advance", "Advance to the next check day", move({ next: true }));
  add("advance-day", "Advance a day", move({ span: "1 day" }));
  add("brief", "Write the brief", () => ({ command: "brief", now: true }));
  add("timeline", "Show the timeline", () => () => showPanel("timeline"));
  add("search", "Search the pieces", () => () => showPanel("search"));
  add("adopt", "Make this note a thread", onNote((name) => ({ command: "new", values: { name, kind: "thread" } })));
  add("adopt-any", "Put this note in play", onNote((name) => ({ command: "new", values: { name } })));
  add("import", "Import this list", onNote((name) => ({ command: "import", values: { name } })));
  add("reopen", "Reopen this thread's last twist", onNote(reopening));
  add("import-folder", "Import a folder of quests", () => () => importQuests(game));

  added.add("init");
  const addTable = () => game.commands.forEach(({ name, label }) => add(IDS[name] ?? name, label, () => ({ command: name })));
  plugin.registerEvent(game.on("commands", addTable));
  addTable();
}

export function addMenus(plugin: Plugin, game: Game): void {
  const { workspace, metadataCache } = plugin.app;
  const listener = workspace.on("file-menu", (menu, file) => {
    const world = game.overview?.world;
    if (game.failure || !world || file.path === "/") return;
    if (!(file instanceof TFile)) {
      const values = { name: `${file.path}/` };
      addToMenu(game, menu, [{ label: "Import as quests or threads", command: "import", values }], "dices");
    } else if (file.extension === "md") {
      const card = world.sections.flatMap(({ cards }) => cards).find(({ path }) => path === file.path);
      const marked: unknown = metadataCache.getCache(file.path)?.frontmatter?.fate;
      const kind = card?.kind ?? (typeof marked === "string" ? marked.toLowerCase() : "");
      addToMenu(game, menu, actionsOn(game, file.path, kind), "dices");
    }
  });
  plugin.registerEvent(listener);
}
