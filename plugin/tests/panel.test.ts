/** The panel, the palette and the dialog, in one window. What needs no browser is in tests/app/plugin. */

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { Campaign } from "./campaign";
import { step, until, Window } from "./window";

const HOME = "Saltmere sample";
const BELL = `${HOME}/Threads/The Drowned Bell.md`;
const vault = new Campaign();
let window: Window;

/** While `failing` is set, a worker is given a script that fails. While `stalling` is, one that says nothing. */
const FAULTY_WORKERS = `{
  const Real = Worker;
  window.Worker = function (address, options) {
    const code = window.failing ? "throw new Error('Out of memory')" : sessionStorage.stalling ? " " : "";
    return new Real(code ? URL.createObjectURL(new Blob([code], { type: "text/javascript" })) : address, options);
  };
}`;

const press = (key: string) => window.page.keyboard.press(key);
const focused = () => window.page.locator(":focus").evaluate((element) => element.ariaLabel ?? element.textContent);

/** In the page: the text that has less contrast with what lies behind it than 4.5 to 1. */
const FAINT_TEXT = `(() => {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1); }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => v / 255).map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  return [...document.querySelectorAll(".vaultfate :not(.mod-cta, option)")].filter((element) => {
    if (![...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) return false;
    const behind = [];
    for (let each = element; each; each = each.parentElement) behind.unshift(getComputedStyle(each).backgroundColor);
    const ratio = luminance(behind) / luminance([...behind, getComputedStyle(element).color]);
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map((element) => element.textContent);
})()`;

before(async () => {
  vault.write("Ideas.md", "# Hooks\n- The well has turned sweet.\n- A stranger buys every goat.\n");
  window = await Window.on(vault);
  await window.open((page) => page.addInitScript(FAULTY_WORKERS));
});
after(() => window.close());

step("a vault with no world starts no engine", async () => {
  await window.shows("A world that moves");
  await window.idle();
  assert.equal(window.page.workers().length, 0);
});

step("an engine that fails to start says why, and can be tried again", async () => {
  await window.page.evaluate("window.failing = true");
  await window.click("Try the sample campaign");
  await window.shows("Out of memory", window.panel.getByRole("alert"));
  await window.shows("Vaultfate has stopped", window.page.locator(".status-bar"));
  await window.page.evaluate("window.failing = false");
  await window.click("Try again");
  await window.shows("A world that moves");
  assert.equal(await window.panel.getByRole("alert").count(), 0);
});

step("one click lays the sample in a folder, and each kind of piece is drawn", async () => {
  await window.click("Try the sample campaign");
  assert.equal(vault.read(BELL), Campaign.sample().read("Threads/The Drowned Bell.md"));
  for (const name of ["Failures: 2 of 3", /^Balance: \d+$/, /^Progress: \d+ of \d+$/]) {
    await window.panel.getByRole("img", { name }).first().waitFor();
  }
  await window.shows("In the lead: The Eel Wives, narrowly");
});

step("a double click plays one week, and a held Enter undoes one change", async () => {
  await window.panel.getByRole("button", { name: "Advance to the next check day" }).dblclick();
  await window.showsDate("1491-Mirtul-01");
  await window.click("A day");
  await window.showsDate("1491-Mirtul-02");
  await window.panel.getByRole("button", { name: /^Undo/ }).focus();
  for (let repeats = 0; repeats < 3; repeats++) {
    await window.page.keyboard.down("Enter");
    await window.idle();
  }
  await window.page.keyboard.up("Enter");
  assert.equal(await window.panel.locator(".vaultfate-today").innerText(), "1491-Mirtul-01");
});

step("the keyboard moves time, keeps its place, and goes on to the rolls that it reveals", async () => {
  await window.panel.getByRole("button", { name: "Advance to the next check day" }).press("Enter");
  await window.showsDate("1491-Mirtul-11");
  assert.equal(await focused(), "Advance to the next check day");
  await window.panel.getByRole("button", { name: "Show the rolls" }).press("Enter");
  assert.equal(await window.panel.locator(".vaultfate-entry a:focus").count(), 1);
});

step("what was typed and ticked outlasts Escape and Open the note", async () => {
  await window.click("Settle");
  await window.fill({ "What happened": "She got away.", "Let it fade": true });
  await press("Escape");
  await window.click("Settle");
  await window.dialog.getByRole("link", { name: "Open the note" }).click();
  await window.shows("The Hanging of Ilse Marrow 1491", window.page.locator(".host-main .view-header"));
  await window.click("Settle");
  await window.submit();
  assert.match(vault.read(`${HOME}/Chronicle.md`), /Faded.*She got away\./);
});

step("a mistake is told beside its field, by its label, and a date is previewed", async () => {
  await window.click("Add to the world");
  await window.send({ Kind: "conflict", Name: "The docks", "The other side": "Watch" });
  const field = (label: string) => window.dialog.locator(".vaultfate-field", { has: window.page.getByLabel(label, { exact: true }) });
  assert.match(await field("One side").getByRole("alert").innerText(), /^One side is /);
  assert.equal(await focused(), "One side");
  await window.fill({ "One side": `The Most ${"Worshipful".repeat(6)} Company of Lightermen and Watermen`, Starts: "1 Ches" });
  await window.shows("1492-Ches-01, in ", field("Starts"));
  assert.equal(await window.dialog.getByRole("alert").count(), 0);
  await window.submit({ Starts: "" });
});

step("a long name wraps, a title is never markup, and all text has a contrast of 4.5 to 1", async () => {
  const title = `<img src=x> & **${"Llanfair".repeat(8)}**`;
  vault.write(`${HOME}/Threads/Odd.md`, `---\ntitle: "${title}"\nstatus: Good\n---\nOdd.\n`);
  await window.panel.getByRole("link", { name: title, exact: true }).first().waitFor();
  assert.equal(await window.panel.locator("img").count(), 0);
  await window.page.locator("body").evaluate((body) => body.style.setProperty("--side-width", "200px"));
  assert.ok(await window.panel.evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
  await window.page.locator("body").evaluate((body) => body.style.removeProperty("--side-width"));
  for (const colorScheme of ["dark", "light"] as const) {
    await window.page.emulateMedia({ colorScheme });
    await window.page.locator(`body.theme-${colorScheme}`).waitFor();
    assert.deepEqual(await window.page.evaluate(FAINT_TEXT), [], colorScheme);
  }
});

step("a forecast follows its span, can be cancelled, and a click just after it waits", async () => {
  await window.click("Forecast");
  await window.fill({ Span: "11 months" });
  const isRolling = (bar: HTMLProgressElement) => bar.value > 0 && bar.value < 0.5;
  await until("it is rolling", () => window.dialog.locator("progress").evaluate(isRolling));
  await window.fill({ Span: "1 week" });
  await window.shows("to 1491-Mirtul-21", window.dialog.locator(".vaultfate-results"));
  assert.ok((await window.dialog.locator(".vaultfate-share").count()) > 5);
  await window.fill({ Span: "11 months" });
  await until("it is rolling", () => window.dialog.locator("progress").evaluate(isRolling));
  await window.dialog.getByRole("button", { name: "Cancel" }).click();
  assert.equal(await window.dialog.locator(".vaultfate-results").innerText(), "");
  await press("Escape");
  await window.panel.getByRole("button", { name: "A day" }).click();
  await window.showsDate("1491-Mirtul-12");
});

step("a problem stops an advance, links to its line, and has a button to go on", async () => {
  vault.write(`${HOME}/Threads/Broken.md`, "---\nfate: thread\nstatus: Dier\n---\n");
  await window.shows("Did you mean Dire?");
  await window.click("A day");
  await window.panel.getByRole("alert").getByRole("link", { name: "Broken, line 3" }).click();
  const selected = (area: HTMLTextAreaElement) => area.value.slice(area.selectionStart, area.selectionEnd);
  await until("the line is shown", async () => (await window.editor.evaluate(selected)) === "status: Dier");
  await window.click("Go on without");
  await window.showsDate("1491-Mirtul-13");
});

step("a problem that is mended goes from the refusal and from the report", async () => {
  await window.click("A day");
  assert.equal(await window.panel.getByText("Did you mean Dire?").count(), 1);
  vault.write(`${HOME}/Threads/Broken.md`, "---\nfate: thread\nstatus: Dire\n---\n");
  await window.panel.getByText("Did you mean Dire?").waitFor({ state: "detached" });
  assert.equal(await window.panel.getByRole("alert").count(), 0);
});

step("among 40 threads, search and the arrow keys reach any, and Tab skips the list", async () => {
  const triggers = "## Fate triggers\n- [ ] If they dig: success\n";
  for (let at = 10; at < 42; at++) vault.write(`${HOME}/Threads/Zed ${at}.md`, `---\nstatus: Good\n---\nTale ${at}.\n\n${triggers}`);
  await window.shows(/^Show \d+ more$/, window.panel.locator(".vaultfate-pieces"));
  await window.command("Search the pieces");
  await until("it has the keyboard", async () => (await focused()) === "Search the pieces");
  assert.ok((await window.panel.locator('.vaultfate-pieces :is(a, button):not([tabindex="-1"])').count()) < 25);
  await window.page.keyboard.type("zed 4");
  await window.shows("Zed 41", window.panel.locator(".vaultfate-pieces")); // the notes arrive in batches
  await window.idle();
  await press("ArrowDown");
  await press("End");
  await press("ArrowRight");
  assert.equal(await focused(), "The party acts on Zed 41");
});

step("Enter ticks a box, focus returns, and a result that is out of sight comes with Undo", async () => {
  await window.panel.getByLabel("Search the pieces").fill("");
  await window.panel.locator(".vaultfate-pieces .vaultfate-more").click();
  await window.panel.getByRole("button", { name: "The party acts on Zed 41" }).press("Enter");
  await window.fill({ "Other effects": "worse" });
  await window.dialog.getByRole("checkbox", { name: "If they dig" }).press("Enter");
  await window.idle();
  assert.ok(await window.dialog.getByRole("checkbox", { name: "If they dig" }).isChecked());
  await window.submit();
  assert.match(vault.read(`${HOME}/Threads/Zed 41.md`), /status: Neutral\n(.*\n)*successes: 1\n/);
  assert.equal(await focused(), "The party acts on Zed 41");
  await window.page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  await until("it is undone", () => vault.read(`${HOME}/Threads/Zed 41.md`).includes("status: Good"));
});

step("a card's menu corrects a status, and the timeline is narrowed to that piece", async () => {
  await window.click("More for The Drowned Bell");
  await window.page.getByRole("menuitem", { name: "Change or correct" }).click();
  await window.submit({ Status: "Dire", Deadline: "2 weeks" });
  assert.match(vault.read(BELL), /status: Dire/);
  await window.command("Show the timeline");
  const timeline = window.panel.locator(".vaultfate-timeline");
  await window.shows("She got away.", timeline);
  await timeline.getByLabel("Narrow the timeline").selectOption(BELL);
  await timeline.getByText("She got away.").waitFor({ state: "detached" });
  await window.shows("Its deadline", timeline.locator(".is-ahead"));
});

step("the last known panel is shown while the engine starts", async () => {
  await until("it is remembered", () => window.page.evaluate(() => JSON.stringify(localStorage).includes("Change")));
  await window.page.evaluate("sessionStorage.stalling = true");
  await window.page.reload();
  await window.showsDate("1491-Mirtul-13");
  assert.equal(await window.panel.getAttribute("aria-busy"), "true");
  await window.page.evaluate("sessionStorage.clear()");
  await window.page.reload();
});

step("the sample gives way to a world of the GM's own, and goes in a click", async () => {
  await window.idle();
  await window.page.locator('.host-file[data-path="Ideas.md"]').click({ button: "right" });
  await window.page.getByRole("menuitem", { name: "Import" }).click();
  await window.dialog.getByRole("button", { name: "Start a world" }).click();
  await window.submit({ "What is the date?": "1 Hammer 1500" });
  await window.showsDate("1500-Hammer-01");
  assert.ok(vault.has("Fate.md"));
  await window.panel.getByLabel("World", { exact: true }).selectOption(HOME);
  await window.click("Remove the sample");
  await window.showsDate("1500-Hammer-01");
  assert.ok(!vault.has(HOME));
});

step("a folder of any name is imported as quests when that is what was asked for", async () => {
  vault.write("Errands/Geese.md", "Find them.\n");
  await window.page.locator('.host-file[data-path="Errands/Geese.md"]').waitFor();
  await window.command("Import a folder of quests", "Errands");
  await window.shows("What this will do", window.dialog);
  await window.submit();
  assert.match(vault.read("Errands/Geese.md"), /^fate: quest$/m);
});
