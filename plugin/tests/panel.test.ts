/** The panel and the palette, on the sample campaign. */

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Campaign } from "./campaign";
import { step, until, Window } from "./window";

const HOME = "Saltmere sample";
const VEYRA = {
  name: "Veyra",
  current: { year: 212, month: 0, day: 14 },
  static: {
    overflow: true,
    firstWeekDay: 0,
    weekdays: [{ name: "Oak" }, { name: "Ash" }],
    months: [{ name: "Thaw", length: 20, type: "month" }],
    leapDays: [],
  },
};
const vault = new Campaign();
let window: Window;

/** The first worker is given a script that fails. */
const FAILS_ONCE = `{
  const Real = Worker;
  window.Worker = function () {
    window.Worker = Real;
    return new Real(URL.createObjectURL(new Blob(["throw new Error('Out of memory')"])));
  };
}`;

before(async () => {
  vault.write("Ideas.md", "# Hooks\n- The well has turned sweet.\n- A stranger buys every goat.\n");
  vault.write(".obsidian-mac/plugins/fantasy-calendar/data.json", JSON.stringify({ calendars: [VEYRA] }));
  window = await Window.on(vault);
  await window.open((page) => page.addInitScript(FAILS_ONCE), "?settings=.obsidian-mac");
});
after(() => window.close());

step("an engine that fails to start says why, and can be tried again", async () => {
  await window.shows("Out of memory", window.panel.getByRole("alert"));
  await window.shows("Vaultfate has stopped", window.page.locator(".status-bar"));
  await window.click("Try again");
  await window.shows("A world that moves");
});

step("the form has found the vault's calendar, in a settings folder of another name", async () => {
  await window.click("Start a world");
  const chosen = window.dialog.getByLabel("Calendar").locator(":checked");
  assert.equal(await chosen.textContent(), "Veyra (from Fantasy Calendar)");
  assert.equal(await window.dialog.getByLabel("Today").getAttribute("placeholder"), "212-Thaw-14");
  await window.page.keyboard.press("Escape");
});

step("one click lays the sample in a folder, and each kind of piece is drawn", async () => {
  await window.click("Try the sample campaign");
  assert.equal(vault.read(`${HOME}/Fate.md`), Campaign.sample().read("Fate.md"));
  for (const name of ["Failures: 2 of 3", /^Balance: \d+$/, /^Progress: \d+ of \d+$/]) {
    await window.panel.getByRole("img", { name }).first().waitFor();
  }
});

step("a double click plays one week", async () => {
  await window.panel.getByRole("button", { name: "Advance to the next check day" }).dblclick();
  await window.shows("Advance from 1491-Tarsakh-21 to 1491-Mirtul-01");
  await window.idle();
  assert.equal(vault.count(".vaultfate/undo"), 1);
});

step("the keyboard goes on to the rolls that it reveals", async () => {
  await window.panel.getByRole("button", { name: "Show the rolls" }).press("Enter");
  assert.equal(await window.panel.locator(".vaultfate-entry a:focus").count(), 1);
});

step("the keyboard alone moves time, keeps its place, and opens a note by its name", async () => {
  await window.panel.getByRole("button", { name: "A day" }).focus();
  for (const date of ["1491-Mirtul-02", "1491-Mirtul-03"]) {
    await window.idle();
    await window.page.keyboard.press("Enter");
    await window.showsDate(date);
  }
  await window.panel.getByRole("link", { name: "The Drowned Bell" }).last().press("Enter");
  await window.shows("The Drowned Bell", window.page.locator(".host-main .view-header"));
});

step("a rumour is told in the words that were shown", async () => {
  await window.command("Tell a rumour", "Hanging");
  const words = await window.dialog.locator(".vaultfate-quote").innerText();
  assert.match(words, /scaffold/);
  assert.ok(!vault.read(`${HOME}/News.md`).includes(words));
  await window.submit("Tell the players");
  assert.ok(vault.read(`${HOME}/News.md`).endsWith(`- ${words}\n`));
});

step("the forecast is drawn as bars, and changes no note", async () => {
  const before = vault.snapshot();
  await window.command("Show the forecast");
  await window.shows(/^Bad twist \d+%$/, window.dialog);
  assert.ok((await window.dialog.locator(".vaultfate-shares div").count()) > 5);
  await window.page.keyboard.press("Escape");
  assert.deepEqual(vault.snapshot(), before);
});

step("closing a long forecast ends it, and a change that waited behind it is made whole", async () => {
  const typed = vault.copy();
  typed.run("undo");
  const [worker] = window.page.workers();
  await window.command("Show the forecast");
  await window.shows("Sharpen the odds", window.dialog);
  await window.fill({ "Look ahead": "11 months" });
  await window.dialog.getByRole("button", { name: "Sharpen the odds" }).click();
  const isRolling = (bar: HTMLProgressElement) => bar.value > 0;
  await until("it is rolling", () => window.dialog.locator("progress").evaluate(isRolling));
  await window.page.keyboard.press("Control+p");
  await window.page.locator(".prompt-input").fill("Undo the last change");
  await window.page.keyboard.press("Enter");
  const titled = (title: string) => window.dialog.filter({ hasText: title });
  await titled("Undo the last change").getByRole("button", { name: "Undo" }).click();
  await titled("Look ahead").locator(".modal-close-button").dispatchEvent("click");
  await window.idle();
  assert.ok(worker && !window.page.workers().includes(worker));
  assert.equal(await window.dialog.count(), 0);
  assert.deepEqual(vault.snapshot(), typed.snapshot());
});

step("closing a forecast that waits behind a write leaves the write alone", async () => {
  const typed = vault.copy();
  typed.run("brief");
  const workers = window.page.workers();
  window.host.folder.beforeWrite = async (_, path) => {
    if (!path.endsWith(".md")) return;
    window.host.folder.beforeWrite = undefined;
    await window.panel.getByRole("button", { name: "Forecast" }).click();
    await window.page.keyboard.press("Escape");
    await sleep(1000); // time for a restart, if there were to be one
  };
  await window.click("Write the brief");
  assert.deepEqual(vault.snapshot(), typed.snapshot());
  assert.ok(window.page.workers()[0] === workers[0]);
});

step("a list is imported, and a note is made a thread", async () => {
  const list = vault.read("Ideas.md");
  await window.openNote("Ideas.md");
  await window.command("Import this list");
  await window.shows("A stranger buys every goat", window.dialog);
  await window.submit("Import");
  await window.shows("Import 2 threads");
  assert.equal(vault.read("Ideas.md"), list);
  await window.openNote(`${HOME}/Places/Heron Tower.md`);
  await window.command("Make this note a thread");
  await window.submit("Put it in play", { Status: "Bad" });
  assert.match(vault.read(`${HOME}/Places/Heron Tower.md`), /fate: thread\n(.*\n)*status: Bad\n/);
});

step("a right click puts a folder of quests in play, after showing which", async () => {
  vault.write(`${HOME}/Errands/Geese.md`, "Find them.\n");
  vault.write(`${HOME}/Errands/Rats.md`, "---\ncompleted: true\n---\nAll caught.\n");
  await window.page.locator(`.host-file[data-path="${HOME}/Errands/Rats.md"]`).waitFor();
  await window.page.locator(".host-folder", { hasText: "Errands" }).click({ button: "right" });
  await window.page.getByRole("menuitem", { name: "Import as quests" }).click();
  await window.shows("it looks finished", window.dialog);
  await window.submit("Import", { As: "quest" });
  assert.match(vault.read(`${HOME}/Errands/Geese.md`), /^fate: quest$/m);
  assert.doesNotMatch(vault.read(`${HOME}/Errands/Rats.md`), /fate/);
});

step("a title is shown as text, in a narrow pane too", async () => {
  const title = `<img src=x> & **${"Llanfair".repeat(8)}**`;
  vault.write(`${HOME}/Threads/Odd.md`, `---\ntitle: "${title}"\nstatus: Good\n---\nOdd.\n`);
  await window.panel.getByRole("link", { name: title, exact: true }).first().waitFor();
  assert.equal(await window.panel.locator("img").count(), 0);
  await window.page.locator("body").evaluate((body) => body.style.setProperty("--side-width", "200px"));
  assert.ok(await window.panel.evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
});

step("a problem stops an advance, links to its line, and can be skipped", async () => {
  vault.write(`${HOME}/Threads/Broken.md`, "---\nfate: thread\nstatus: Dier\n---\n");
  await window.shows("Did you mean Dire?");
  await window.click("A day");
  await window.panel.getByRole("alert").getByRole("link", { name: "Broken, line 3" }).click();
  const selected = (area: HTMLTextAreaElement) => area.value.slice(area.selectionStart, area.selectionEnd);
  await until("the line is shown", async () => (await window.editor.evaluate(selected)) === "status: Dier");
  await window.click("Skip broken notes");
  await window.showsDate("1491-Mirtul-04");
});

step("a refusal goes once its cause is mended", async () => {
  await window.click("A day");
  assert.equal(await window.panel.getByText("Did you mean Dire?").count(), 1);
  vault.write(`${HOME}/Threads/Broken.md`, "---\nfate: thread\nstatus: Dire\n---\n");
  await window.panel.getByRole("alert").waitFor({ state: "detached" });
});

step("real dice outlast a stray Escape", async () => {
  await window.click("Any span");
  await window.fill({ "Total for Broken": "17" });
  await window.page.keyboard.press("Escape");
  await window.click("Any span");
  await window.submit("Advance");
  assert.match(vault.read(`${HOME}/Threads/Broken.md`), /17, rolled by the GM/);
});
