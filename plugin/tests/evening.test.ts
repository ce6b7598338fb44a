/** A whole evening by clicks, with each click's command run on a second vault. */

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { Campaign } from "./campaign";
import { step, until, Window } from "./window";

const FLOOD = "The Flood";
const [clicked, typed] = [new Campaign(), new Campaign()];
let window: Window;

function sameAs(...command: string[]): void {
  typed.run(...command);
  assert.deepEqual(clicked.snapshot(), typed.snapshot());
}

before(async () => {
  window = await Window.on(clicked);
  await window.open();
});
after(() => window.close());

step("a short form starts a world in an empty vault", async () => {
  await window.click("Start a world");
  await window.submit("Start", { Today: "21 Tarsakh 1491", "Party level": "4", Seed: "amber-heron-41" });
  sameAs("init", "--today", "21 Tarsakh 1491", "--party-level", "4", "--seed", "amber-heron-41");
  await window.shows("1491-Tarsakh-21", window.page.locator(".status-bar"));
});

step("pieces are added", async () => {
  const text = "Water stands in the café’s cellar, and Old Nan says that it will rise.";
  const nan = "---\naliases: [Old Nan]\ntags: [npc]\n---\n**Wants:** to die in her own house.\n";
  for (const vault of [clicked, typed]) vault.write("People/Nan Tucket.md", nan);
  await window.click("Add a thread");
  await window.submit("Add", { Name: FLOOD, Status: "Bad", Deadline: "20 weeks", Description: text });
  sameAs("new", "thread", FLOOD, "--status", "Bad", "--deadline", "20 weeks", "--description", text);
  await window.click("Add to the world");
  await window.submit("Add", { Name: "The docks", Kind: "conflict", "One side": "Red Hand", "The other side": "Watch" });
  sameAs("new", "conflict", "The docks", "--side-3", "Red Hand", "--side-18", "Watch");
});

step("a deed takes two clicks and a reason", async () => {
  await window.click(`The party acts on ${FLOOD}`);
  await window.submit("A failure", { "What did the party do?": "Opened the wrong sluice" });
  sameAs("act", FLOOD, "failure", "--why", "Opened the wrong sluice");
  await window.panel.getByRole("img", { name: "Failures: 1 of 3" }).waitFor();
});

step("a refused dialog keeps what was typed, and real dice lead to a twist", async () => {
  await window.click("Any span");
  await window.fill({ "What the party did": "Sailed north", [`Total for ${FLOOD}`]: "21" });
  await window.dialog.getByRole("button", { name: "Advance" }).click();
  await window.shows("from 2 to 20", window.dialog.getByRole("alert"));
  await window.submit("Advance", { [`Total for ${FLOOD}`]: "4" });
  sameAs("advance", "--for", "Sailed north", "--roll", `${FLOOD}=4`);
  await window.command("Advance by any span");
  await window.submit("Advance", { By: "3 weeks", [`Total for ${FLOOD}`]: "5" });
  sameAs("advance", "3 weeks", "--roll", `${FLOOD}=5`);
});

step("the twist is settled beside its cast, and a stray Escape loses nothing", async () => {
  const text = "The dam went in the night.\n\nNobody has seen [[Nan Tucket]].";
  await window.click("Settle");
  await window.shows("Nan Tucket", window.dialog.locator(".vaultfate-stub"));
  await window.fill({ "New description": text });
  await window.page.keyboard.press("Escape");
  await window.command("Settle a twist", "Flood");
  await window.submit("Rewrite the thread", { Status: "Dire" });
  sameAs("twist", FLOOD, "--status", "Dire", "--description", text);
});

step("the brief is written, and opened", async () => {
  await window.click("Write the brief");
  sameAs("brief");
  await until("the brief is open", async () => (await window.editor.inputValue()).includes("fate: brief"));
});

step("a quiet day in a paused jump retells no old news", async () => {
  await window.click("A day");
  sameAs("advance", "1 day");
  assert.doesNotMatch(await window.panel.getByRole("status").innerText(), /The dam went/);
  await window.click(/^Undo: Advance from/);
  sameAs("undo");
});

step("the paused jump is resumed, and undone", async () => {
  await window.click("Resume the jump");
  sameAs("advance");
  await window.click(/^Undo: Advance from/);
  sameAs("undo");
  await window.panel.locator(".vaultfate-waiting", { hasText: "is paused" }).getByRole("button", { name: "Resume" }).click();
  await window.idle();
  sameAs("advance");
  await window.click("A day");
  sameAs("advance", "1 day");
  await window.click(/^Undo: Advance from/);
  sameAs("undo");
});

step("a table of the GM's is put in play, a list is imported, and a thread is picked", async () => {
  for (const vault of [clicked, typed]) {
    vault.write("Roads.md", "# Night\n| d2 | What |\n|---|---|\n| 1 | A lantern |\n| 2 | A cart |\n");
    vault.write("Ideas.md", "# Hooks\n- **The sweet well:** it cures nothing.\n- **Goats:** all are sold.\n");
  }
  await window.openNote("Ideas.md");
  await window.command("Import this list");
  await window.submit("Import");
  sameAs("import", "Ideas");
  await window.openNote("Roads.md");
  await window.click("Add to the world");
  await window.submit("Add", { Kind: "table", Table: "[[Roads#Night]]", "Rolls every": "3 days" });
  sameAs("new", "rule", "--from", "[[Roads#Night]]", "--every", "3 days");
  await window.click("Any span");
  await window.dialog.getByRole("checkbox", { name: "Goats" }).check();
  await window.submit("Advance");
  sameAs("advance", "--pick", "Goats");
  assert.match(clicked.read("Rules/Roads (Night).md"), /A lantern|A cart/);
});

step("the command line undoes the plugin's work, and the plugin the command line's", async () => {
  clicked.run("undo");
  sameAs("undo");
  clicked.run("close", "The docks");
  typed.run("close", "The docks");
  await window.click(/^Undo: Close The docks/);
  sameAs("undo");
});
