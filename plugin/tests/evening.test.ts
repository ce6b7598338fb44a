/** A whole evening by clicks, with each click's command run on a second vault. */

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { Campaign } from "./campaign";
import { step, until, Window } from "./window";

const FLOOD = "The Flood";
const NOTES = {
  "People/Nan Tucket.md": "---\naliases: [Old Nan]\ntags: [npc]\n---\n**Wants:** to die in her own house.\n",
  "Places/Brede.md": "---\ntags: [location]\n---\nA river town.\n",
  "Sessions/Session 1.md": "They reached [[Brede]], and met [[Nan Tucket]].\n\n## Loose ends\n- Goats: all are sold.\n",
  "Ideas.md": "# Hooks\n- **The sweet well:** it cures nothing.\n",
};
const clicked = new Campaign();
let typed: Campaign;
let window: Window;

function sameAs(...command: string[]): void {
  typed.run(...command);
  assert.deepEqual(clicked.snapshot(), typed.snapshot());
}

before(async () => {
  for (const [path, text] of Object.entries(NOTES)) clicked.write(path, text);
  typed = clicked.copy();
  window = await Window.on(clicked);
  await window.open();
});
after(() => window.close());

step("a short form starts a world", async () => {
  await window.click("Start a world");
  await window.submit({ "What is the date?": "21 Tarsakh 1491", "What level is the party?": "4" });
  const seed = /^seed: (.+)$/m.exec(clicked.read("Fate.md"))?.[1] ?? "";
  sameAs("init", "--today", "21 Tarsakh 1491", "--party-level", "4", "--seed", seed, "--bases");
  await window.shows("1491-Tarsakh-21", window.page.locator(".status-bar"));
});

step("a thread is added, and a list is imported", async () => {
  const text = "Water stands in the café’s cellar in [[Brede]], and Old Nan says that it will rise.";
  await window.click("Add a thread");
  await window.submit({ Name: FLOOD, "How it is going": "Bad", Deadline: "20 weeks", Description: text });
  sameAs("new", "thread", FLOOD, "--status", "Bad", "--deadline", "20 weeks", "--description", text);
  await window.openNote("Ideas.md");
  await window.command("Import this list");
  await window.submit();
  sameAs("import", "Ideas");
});

step("a deed takes a box and a reason", async () => {
  await window.click(`The party acts on ${FLOOD}`);
  await window.submit({ "What the party did": "Opened the wrong sluice", "A failure": true });
  sameAs("act", FLOOD, "failure", "--why", "Opened the wrong sluice");
});

step("a night is wrapped from its note's menu, with what was begun in the panel, and ends with the brief open", async () => {
  await window.click("Wrap up the night");
  await window.fill({ "What did the party do, in a line?": "Begun in the panel" });
  await window.page.keyboard.press("Escape");
  await window.page.locator('.host-file[data-path="Sessions/Session 1.md"]').click({ button: "right" });
  await window.page.getByRole("menuitem", { name: "Wrap up the night" }).click();
  assert.equal(await window.dialog.getByLabel("Where are they now?").inputValue(), "Brede");
  assert.equal(await window.dialog.getByLabel("What did the party do, in a line?").inputValue(), "Begun in the panel");
  await window.dialog.getByRole("button", { name: "Start afresh" }).click();
  await window.idle();
  await window.fill({ "What did the party do, in a line?": "Came to town", [FLOOD]: true, Goats: true });
  await window.dialog.getByRole("radio", { name: /hindered/i }).check();
  await window.submit({ "What is the date now?": "2 days" });
  const answers = ["--did", "Came to town", "--do", `[[${FLOOD}]] failure`, "--thread", "Goats: all are sold"];
  sameAs("wrap", "Session 1", ...answers, "--at", "Brede", "--to", "2 days");
  await until("the brief is open", async () => (await window.editor.inputValue()).includes("fate: brief"));
  await window.shows("Here", window.panel.locator(".vaultfate-pieces .vaultfate-card").first());
});

step("real dice outlast a refusal, and lead to a twist", async () => {
  await window.click("Any span");
  await window.send({ By: "3 weeks", "What the party did": "Sailed north", [FLOOD]: true, [`Total for ${FLOOD}`]: "21" });
  await window.shows("from 2 to 20", window.dialog.getByRole("alert"));
  await window.submit({ [`Total for ${FLOOD}`]: "4" });
  sameAs("advance", "3 weeks", "--for", "Sailed north", "--roll", `${FLOOD}=4`);
});

step("the twist is settled beside its cast", async () => {
  const text = "The dam went in the night.\n\nNobody has seen [[Nan Tucket]].";
  await window.click("Settle");
  await window.shows("Nan Tucket", window.dialog.locator(".vaultfate-about"));
  await window.submit({ "What happened": text, Status: "Dire" });
  sameAs("twist", FLOOD, "--status", "Dire", "--description", text);
});

step("in a paused jump, a quiet day retells no old news, and the next check day is just that", async () => {
  await window.click("A day");
  sameAs("advance", "1 day");
  assert.doesNotMatch(await window.panel.getByRole("status").innerText(), /The dam went/);
  await window.click(/^Undo: Advance from/);
  sameAs("undo");
  await window.command("Advance to the next check day");
  await window.showsDate("1491-Mirtul-11");
  sameAs("advance", "--next");
});

step("the command line undoes the plugin's work, and the plugin redoes it", async () => {
  clicked.run("undo");
  sameAs("undo");
  await window.click(/^Redo: Advance from/);
  sameAs("redo");
});
