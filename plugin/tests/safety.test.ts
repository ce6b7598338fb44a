/** Stopping the host, typing during an advance, and ticks with and without the watcher. */

import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before } from "node:test";
import { Campaign, ticked, type Snapshot } from "./campaign";
import { step, until, Window } from "./window";

const [FLOOD, JOURNAL] = ["Threads/Flood.md", ".vaultfate/journal.json"];
const [TODAY, NEXT] = ["1491-Tarsakh-21", "Advance to the next check day"];
const ADVANCE = ["advance", "--to", "1491-Mirtul-01"];
const vault = new Campaign();
let window: Window;
let start: Snapshot;
let unbroken: Snapshot;

/** What the command line would make of the vault as it is now. */
function foresee(): void {
  const copy = vault.copy();
  start = copy.snapshot();
  assert.match(copy.run(...ADVANCE), /Twist of Fate/);
  unbroken = copy.snapshot();
}

/** Its next advance twists a thread, so makes a note and changes several. */
before(async () => {
  vault.run("init", "--today", TODAY, "--seed", "amber-heron-41");
  const text = "---\nstatus: Dire\nfailures: 2\n---\nWater stands in the café.\n";
  vault.write(FLOOD, `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  vault.run("new", "quest", "Rats", "--tier", "5");
  foresee();
  window = await Window.on(vault);
  await window.open();
});
after(() => window.close());

const checks = () => vault.read(FLOOD).match(/Fate Check/g)?.length ?? 0;

async function goBack(): Promise<void> {
  window.host.folder.beforeWrite = undefined;
  await until("it has stopped writing", () => !vault.has(JOURNAL));
  await window.click(/^Undo: Advance/);
  await window.showsDate(TODAY);
  foresee();
}

/** From this write on, nothing reaches the disk. Of a file's new content, half does. */
function stopAt(isIt: (path: string) => boolean): { stopped: boolean } {
  const state = { stopped: false };
  window.host.folder.beforeWrite = (operation, path, body) => {
    if (!state.stopped && !isIt(path)) return;
    if (!state.stopped && operation === "write") vault.write(path, body.subarray(0, body.length >> 1));
    state.stopped = true;
    throw new Error("Obsidian was closed");
  };
  return state;
}

// Every third write. tests/app/plugin/test_safety.py stops at each, with no browser.
step("wherever the host stops, the advance ends as an unbroken one does", async () => {
  const stored = vault.count(".vaultfate/undo") + 1; // an undone step is kept, for redo
  let unfinished = 0;
  for (let at = 0, stopped = true; stopped; at += 3) {
    let writes = 0;
    const state = stopAt(() => writes++ === at);
    await window.click(NEXT);
    ({ stopped } = state);
    const isUnfinished = vault.has(JOURNAL);
    const isUntouched = !isUnfinished && vault.snapshot()["Fate.md"] === start["Fate.md"];
    if (isUntouched) assert.deepEqual(vault.snapshot(), start);
    if (isUnfinished && unfinished++ % 3 === 1) {
      const copy = vault.copy();
      copy.remove(".vaultfate/obsidian.holder");
      assert.match(copy.run(...ADVANCE), /Finished an interrupted run/);
      assert.deepEqual(copy.snapshot(), unbroken, `the command line, after write ${at}`);
    }
    window.host.folder.beforeWrite = undefined;
    if (isUntouched) await window.click(NEXT);
    await until(`it is finished, after write ${at}`, () => !vault.has(JOURNAL));
    assert.deepEqual(vault.snapshot(), unbroken, `after write ${at}`);
    await goBack();
    assert.equal(vault.count(".vaultfate/undo"), stored, `the advance was stored twice, after write ${at}`);
  }
  assert.ok(unfinished > 3);
});

step("a window that is closed with a note half written finishes it when opened again", async () => {
  const state = stopAt((path) => path === FLOOD);
  await window.click(NEXT);
  assert.ok(state.stopped && !vault.read(FLOOD).includes("Fate log\r\n- 1491-Mirtul"));
  await window.page.close();
  window.host.folder.beforeWrite = undefined;
  await window.open();
  await window.shows("Finished an interrupted run");
  assert.deepEqual(vault.snapshot(), unbroken);
  await goBack();
});

step("a sentence that is typed during an advance, and not yet saved, is kept", async () => {
  await window.openNote(FLOOD);
  const type = async (words: string) => {
    await window.editor.evaluate((area: HTMLTextAreaElement) => {
      const end = area.value.indexOf("café.") + "café.".length;
      area.focus();
      area.setSelectionRange(end, end);
    });
    await window.page.keyboard.insertText(words);
  };
  const due = new Map([
    [".vaultfate/journal.draft", " Typed as it began."],
    [FLOOD, " Typed as it was written."],
    ["Fate.md", " Typed at the end."],
  ]);
  const sentences = [" Typed before the click.", ...due.values()];
  window.host.folder.beforeWrite = async (_, path) => {
    const words = vault.has(JOURNAL) || path !== FLOOD ? due.get(path) : undefined;
    if (words && due.delete(path)) await type(words);
  };
  await type(" Typed before the click.");
  await window.click(NEXT);
  assert.equal(due.size, 0);
  await until("all is saved", async () => vault.read(FLOOD) === (await window.editor.inputValue()));
  for (const words of sentences) assert.equal(vault.read(FLOOD).split(words).length, 2, words);
  assert.equal(checks(), 1);
  assert.match(vault.read(FLOOD), /fate_state: twisted/);
  await goBack();
});

step("a box that is ticked in the editor is obeyed, with no watcher", async () => {
  await window.openNote("Fate.md");
  await window.editor.fill(ticked(await window.editor.inputValue(), NEXT));
  await window.showsDate("1491-Mirtul-01");
  assert.deepEqual(vault.snapshot(), unbroken);
});

step("with the watcher running too, each tick is obeyed once", async () => {
  const watcher = vault.start("watch");
  try {
    await once(watcher.stdout!, "data");
    const steps = () => vault.count(".vaultfate/undo");
    const before = steps();
    for (const day of [2, 3, 4, 5, 6]) {
      vault.write("Fate.md", ticked(vault.read("Fate.md"), "Advance a day"));
      await window.showsDate(`1491-Mirtul-0${day}`);
      await until("both are done", () => !vault.has(JOURNAL));
    }
    await window.click("A day");
    await window.showsDate("1491-Mirtul-07");
    assert.equal(steps() - before, 6);
    assert.doesNotMatch(vault.read("Fate.md"), /\[x\]|Nothing was done/);
  } finally {
    watcher.kill();
  }
});
