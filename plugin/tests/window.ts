/** The built plugin in the host page, in Chromium, and the ways in which a GM works it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type Locator, type Page } from "playwright-core";
import { serve, type Host } from "../mocks/server";
import type { Campaign } from "./campaign";

/** Only a failure waits this long. */
const PATIENCE_MS = 1000 * Number(process.env.PATIENCE_SECONDS ?? 60);
export const OFFLINE = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
let failed = false;

/** A test that goes on from where the last left off, and so is skipped once one has failed. */
export function step(name: string, body: () => Promise<void>): void {
  void test(name, async (context) => {
    if (failed) return context.skip("an earlier step failed");
    failed = true;
    await body();
    failed = false;
  });
}

export async function until(what: string, condition: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    assert.ok(Date.now() < deadline, `Gave up waiting until ${what}.`);
    await sleep(25);
  }
}

export class Window {
  page!: Page;
  /** Errors in the page, and anything that it asked of the network. */
  readonly faults: string[] = [];

  private constructor(
    readonly browser: Browser,
    readonly host: Host,
  ) {}

  /** No page is open until `open`. */
  static async on(campaign: Campaign): Promise<Window> {
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: OFFLINE });
    return new Window(browser, await serve(campaign.root));
  }

  async open(prepare?: (page: Page) => Promise<unknown>, ending = ""): Promise<void> {
    const page = (this.page = await this.browser.newPage({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce" }));
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("request", (request) => {
      const address = request.url();
      if (!address.startsWith(this.host.address) && !/^(blob|data):/.test(address)) {
        this.faults.push(`It asked for ${address}`);
      }
    });
    await prepare?.(page);
    await page.goto(this.host.address + ending);
    await page.locator("body[data-ready]").waitFor();
  }

  async close(): Promise<void> {
    await this.browser.close();
    this.host.close();
    assert.deepEqual(this.faults, []);
  }

  get panel(): Locator {
    return this.page.locator(".vaultfate-panel");
  }

  get dialog(): Locator {
    return this.page.locator(".vaultfate-dialog");
  }

  get editor(): Locator {
    return this.page.getByLabel("Note", { exact: true });
  }

  async idle(): Promise<void> {
    await this.page.locator('.vaultfate-panel[aria-busy="false"]').waitFor();
  }

  async shows(text: string | RegExp, within = this.panel): Promise<void> {
    await within
      .getByText(text)
      .first()
      .waitFor()
      .catch(async () => assert.fail(`No ${text} was shown. The panel says:\n${await this.panel.innerText()}`));
  }

  async showsDate(date: string): Promise<void> {
    await this.shows(date, this.panel.locator(".vaultfate-today"));
  }

  /** A button in the panel. */
  async click(name: string | RegExp): Promise<void> {
    await this.idle();
    await this.panel.getByRole("button", { name }).first().click();
    await this.idle();
  }

  /** By label. A dropdown takes a choice's value or its words, and a box takes true or false. */
  async fill(fields: Record<string, string | boolean>): Promise<void> {
    for (const [name, value] of Object.entries(fields)) {
      if (typeof value === "boolean") {
        await this.dialog.locator(".vaultfate-box", { hasText: name }).first().locator("input").setChecked(value);
        continue;
      }
      const field = this.dialog.getByLabel(name, { exact: true });
      const isChoice = await field.evaluate((element) => element.tagName === "SELECT");
      await (isChoice ? field.selectOption(value) : field.fill(value));
    }
  }

  /** Fills in the open dialog, and sends it. */
  async send(fields: Record<string, string | boolean> = {}): Promise<void> {
    await this.fill(fields);
    await this.dialog.locator("button.mod-cta").click();
    await this.page.locator('.vaultfate-dialog[aria-busy="true"]').waitFor({ state: "detached" });
  }

  /** The same, for one that should then close. */
  async submit(fields: Record<string, string | boolean> = {}): Promise<void> {
    await this.send(fields);
    assert.deepEqual(await this.dialog.getByRole("alert").allInnerTexts(), []);
    await this.dialog.waitFor({ state: "detached" });
  }

  /** From the palette. Any more words choose from the list that it then offers. */
  async command(...choices: string[]): Promise<void> {
    await this.idle();
    await this.page.keyboard.press("Control+p");
    for (const words of choices) {
      await this.page.locator(".prompt-input").fill(words);
      await this.page.locator(".suggestion-item.is-selected").waitFor();
      await this.page.keyboard.press("Enter");
    }
  }

  async openNote(path: string): Promise<void> {
    await this.page.locator(`.host-file[data-path="${path}"]`).click();
    await this.page.locator(`.host-file.is-active[data-path="${path}"]`).waitFor();
  }
}
