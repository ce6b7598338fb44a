/** What the real Obsidian does around a plugin: editors, renames, the trash, windows and unloading. */

import assert from "node:assert/strict";
import { after, before } from "node:test";
import type { Reach } from "../mocks/page/start";
import { Campaign } from "./campaign";
import { step, until, Window } from "./window";

declare const host: Reach;

const [FLOOD, JOURNAL] = ["Threads/Flood.md", ".vaultfate/journal.json"];
const [TODAY, LATER, NEXT] = ["1491-Tarsakh-21", "1491-Mirtul-01", "Advance to the next check day"];
const vault = new Campaign();
let window: Window;

before(async () => {
  vault.run("init", "--today", TODAY, "--seed", "amber-heron-41");
  vault.write(FLOOD, "---\nstatus: Stable\nfailures: 0\n---\nWater stands in the café.");
  vault.write("Plans.md", "See [[Flood]].\n");
  window = await Window.on(vault);
  await window.open(undefined, "?deferred");
});
after(() => window.close());

const checks = (path = FLOOD) => vault.read(path).match(/Fate Check/g)?.length ?? 0;
const statusBar = () => window.page.locator(".status-bar");

/** As a hotkey does, with the focus left where it is. */
async function hotkey(id: string): Promise<void> {
  assert.ok(await window.page.evaluate((id) => host.app.commands.get(id)?.checkCallback?.(false), id));
}

async function undo(): Promise<void> {
  await window.showsDate(LATER);
  await window.click(/^Undo: Advance/);
  await window.showsDate(TODAY);
}

step("with its tab out of sight it plays, tells what happened, and draws the panel once shown", async () => {
  await window.shows(TODAY, statusBar());
  await hotkey("advance-day");
  await window.shows("Advance", window.page.locator(".notice"));
  assert.equal(await window.panel.count(), 0);
  await window.page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await window.shows(TODAY, statusBar());
  await statusBar().getByText(TODAY).click();
  await window.showsDate(TODAY);
});

for (const [where, ending] of [["its last sentence", "café."], ["a line below its log", "\n"]] as const) {
  step(`typing on at the end of a note, in ${where}, is not split by the roll`, async () => {
    if (ending === "\n") vault.write(FLOOD, "---\nstatus: Stable\n---\nWater.\n\n## Fate log\n- 1491-Tarsakh-11 It began.\n");
    await window.openNote(FLOOD);
    await until("the editor has it", async () => (await window.editor.inputValue()) === vault.read(FLOOD));
    await window.editor.press("Control+End");
    let typed = "";
    const type = async () => {
      const letter = "Thenthemillwentunder".at(typed.length % 20)!;
      typed += letter;
      await window.page.keyboard.insertText(letter);
    };
    // One letter lands during each write, which is the worst that a typist could do.
    window.host.folder.beforeWrite = type;
    await type();
    await hotkey("advance");
    await window.showsDate(LATER);
    window.host.folder.beforeWrite = undefined;
    await type();
    await until("all is saved", async () => vault.read(FLOOD) === (await window.editor.inputValue()));
    assert.match(vault.read(FLOOD), new RegExp(`${ending}${typed}$`, "m"));
    assert.equal(checks(), 1);
    await undo();
    assert.equal(checks(), 0);
    await window.click(NEXT);
    assert.equal(checks(), 1);
    await undo();
    assert.match(vault.read(FLOOD), new RegExp(`${ending}${typed}$`, "m"));
  });
}

step("what is typed in a Canvas card or a hover editor is played, and kept", async () => {
  await window.openNote("Plans.md");
  await window.page.evaluate((path) => host.app.workspace.openCard(host.app.vault.getFileByPath(path)!), FLOOD);
  const card = window.page.getByLabel("Card", { exact: true });
  await card.fill("---\nfate: thread\nstatus: Great\n---\nThe sluice is mended.\n");
  await hotkey("advance");
  await window.showsDate(LATER);
  assert.match(vault.read(FLOOD), /The sluice is mended\.\n[^]*Fate Check.*Great/);
  assert.equal(await card.inputValue(), vault.read(FLOOD));
});

step("a note that is renamed, with its links rewritten, is undone and rolled once", async () => {
  const rename = (from: string, to: string) =>
    window.page.evaluate(([from, to]) => host.app.fileManager.renameFile(host.app.vault.getAbstractFileByPath(from)!, to), [from, to] as const);
  await rename(FLOOD, "Threads/Deluge.md");
  assert.equal(vault.read("Plans.md"), "See [[Deluge]].\n");
  await window.panel.getByRole("button", { name: "The party acts on Deluge" }).waitFor();
  await undo();
  assert.equal(checks("Threads/Deluge.md"), 0);
  await rename("Threads", "Plots");
  await window.click(NEXT);
  assert.equal(checks("Plots/Deluge.md"), 1);
  assert.ok(!vault.has("Threads"));
  assert.doesNotMatch(vault.read("Fate.md") + vault.read("Chronicle.md"), /\[\[(Threads\/)?Flood/);
  await undo();
});

step("a note in the trash is out of play, and an undo puts the notes that it removes there", async () => {
  await window.page.evaluate(() => host.app.fileManager.trashFile(host.app.vault.getFolderByPath("Plots")!));
  await window.panel.getByRole("button", { name: "The party acts on Deluge" }).waitFor({ state: "detached" });
  await window.click(NEXT);
  assert.equal(checks(".trash/Plots/Deluge.md"), 0);
  await undo();
  vault.run("new", "thread", "Rats");
  const made = vault.read("Threads/Rats.md");
  await window.click(/^Undo: .*Rats/);
  assert.ok(!vault.has("Threads/Rats.md"));
  assert.equal(vault.read(".trash/Rats.md"), made);
});

step("turned off in mid-write, it stops and leaves nothing behind, then finishes when turned on", async () => {
  vault.run("new", "thread", "Flood", "--status", "Stable");
  await window.panel.getByRole("button", { name: "The party acts on Flood" }).waitFor();
  window.host.folder.beforeWrite = async (_, path) => {
    if (path === FLOOD) await window.page.evaluate(() => host.turnOff());
  };
  await hotkey("advance");
  await until("its worker is gone", () => !window.page.workers().length);
  window.host.folder.beforeWrite = undefined;
  assert.equal(await window.page.locator('[class*="vaultfate"]').count(), 0);
  vault.write("Plans.md", "Changed while it was off.\n");
  await window.page.waitForTimeout(1000); // longer than it waits to look at a change
  assert.deepEqual(window.page.workers(), []);
  assert.ok(vault.has(JOURNAL));
  await window.page.evaluate(() => host.turnOn());
  await window.shows("Finished an interrupted run");
  assert.equal(checks(), 1);
  await undo();
});

step("in a pop-out window the panel plays, and opens its forms there", async () => {
  const main = window.page;
  const opened = main.waitForEvent("popup");
  await main.evaluate(() => host.app.workspace.moveLeafToPopout(host.app.workspace.leaves[0]!));
  window.page = await opened;
  await window.click("Any span");
  await window.submit();
  await window.showsDate(LATER);
  assert.match(await window.page.locator(":focus").innerText(), /Any span/);
  await window.shows(LATER, main.locator(".status-bar"));
  assert.equal(checks(), 1);
  await window.page.close();
  await main.close();
});
