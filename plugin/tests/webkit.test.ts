/** One evening in WebKit, as an iPhone, and in Chromium. Both must write the same bytes. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { test } from "node:test";
import type { Reach } from "../mocks/page/start";
import { serve } from "../mocks/server";
import { Campaign } from "./campaign";
import { until, Window } from "./window";

declare const host: Reach;

/** A command's id and, if it has a form, what is typed or chosen there, by label. */
type Step = [id: string, fields?: Record<string, string>];

const EVENING: Step[] = [
  ["sample"],
  ["deed", { Name: "The Drowned Bell", "What the party did": "Cut the café’s rope", "Other effects": "failure" }],
  ["wrap", {}],
  ["undo", {}],
  ["advance"],
  ["advance-span", {}],
  ["twist", { "What happened": "The dam went in the night." }],
  ["advance-day"],
  ["brief"],
];

/** In the page. It is sent as its source, so may use nothing from around it. */
async function play([id, fields]: Step): Promise<string> {
  const busy = '[aria-busy="true"], body:not([data-ready])';
  for (const act of [
    () => {
      const command = host.app.commands.get(id);
      if (!command?.checkCallback?.(false) && !command?.callback) throw new Error(`${id} is not offered.`);
      command.callback?.();
    },
    ...Object.entries(fields ?? {}).map(([label, value]) => () => {
      const field = document.querySelector<HTMLInputElement>(`.modal [aria-label="${label}"]`);
      if (!field) throw new Error(`${id} has no field "${label}": ${document.querySelector(".modal")?.textContent}`);
      field.value = [...field.querySelectorAll("option")].find(({ text }) => text === value)?.value ?? value;
      field.dispatchEvent(new Event("input"));
      return new Promise((resolve) => setTimeout(resolve, 500)); // for the form to be proposed again
    }),
    () => fields && document.querySelector<HTMLElement>(".modal .mod-cta")!.click(),
    () => {},
  ]) {
    for (let calm = 0; calm < 3; calm = document.querySelector(busy) || !host.app.commands.has(id) ? 0 : calm + 1) {
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
    await act();
  }
  return [...document.querySelectorAll(".modal, [role=alert]")].map((left) => left.textContent).join();
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK, through its WebDriver. Playwright drives only a build of its own. */
async function openWebKit(url: string, onEnd: (close: () => unknown) => void) {
  const port = await freePort();
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], { env, stdio: "ignore", detached: true });
  onEnd(() => process.kill(-driver.pid!));
  async function send<T>(path: string, body: object): Promise<T> {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  }
  await until("the driver listens", () => fetch(`http://127.0.0.1:${port}/status`).then(({ ok }) => ok, () => false));
  const { sessionId } = await send<{ sessionId: string }>("session", { capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } } });
  await send(`session/${sessionId}/url`, { url });
  return (step: Step) => send<string>(`session/${sessionId}/execute/sync`, { script: `return (${play.toString()})(arguments[0])`, args: [step] });
}

void test("an evening in WebKit writes what it does in Chromium", async (context) => {
  const [phone, desktop] = [new Campaign(), new Campaign()];
  const [server, window] = [await serve(phone.root), await Window.on(desktop)];
  context.after(() => (server.close(), window.close()));
  const [inWebKit] = await Promise.all([openWebKit(`${server.address}?phone`, (close) => context.after(close)), window.open()]);
  for (const step of EVENING) {
    const before = phone.snapshot();
    assert.deepEqual(await Promise.all([inWebKit(step), window.page.evaluate(play, step)]), ["", ""], step[0]);
    assert.notDeepEqual(phone.snapshot(), before, step[0]);
    assert.deepEqual(phone.snapshot(), desktop.snapshot(), step[0]);
  }
});
