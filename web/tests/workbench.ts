// The workbench as a user handles it. A test that uses it fails on any complaint in the console, and on any request.

import { test as base, expect, type Download, type Locator, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { FRACAS, PAGE } from "./programs";

export const DUEL = `# Ana's own duel
title = "Duel"
fights = "20k" # few, for the tests
a = { name = "Ana", upp = "9A8", skill = 2 }

[b] # her foe
name = "Bo"
upp = "888"
`;

/** What a test answers when the page asks for a name. It says yes to any other question. */
export const RENAMED = "My duel";

export class Workbench {
  constructor(readonly page: Page) {}

  get opening(): Locator {
    return this.page.locator(".sheet[data-stale=false] .answer");
  }

  get status(): Locator {
    return this.page.locator(".status");
  }

  get notice(): Locator {
    return this.page.locator(".notices");
  }

  async open(file = PAGE, fragment = ""): Promise<void> {
    await this.page.goto(pathToFileURL(file).href + fragment);
    await expect(this.status).toBeAttached();
  }

  /** Opens the page, drops a scenario on it, and waits for all that it has to say. */
  async start(text = DUEL): Promise<void> {
    await this.open();
    await this.drop({ "duel.toml": text });
    await expect(this.page.locator(".file")).toHaveText("duel.toml");
    await expect(this.status).not.toHaveAttribute("data-phase", "working");
  }

  async done(): Promise<void> {
    await expect(this.status).not.toHaveAttribute("data-phase", "working");
    expect(await this.page.locator(".refused").allTextContents()).toEqual([]);
    expect(await this.status.getAttribute("data-phase")).toBe("done");
  }

  button(name: string, within: Page | Locator = this.page): Locator {
    return within.getByRole("button", { name, exact: true });
  }

  card(name: string): Locator {
    return this.page.getByRole("group", { name, exact: true });
  }

  field(card: string, label: string): Locator {
    return this.card(card).getByLabel(label, { exact: true });
  }

  section(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  async tab(name: string): Promise<void> {
    const topic = this.page
      .getByRole("tablist", { name: "Topic" })
      .getByTitle(new RegExp(`(^|, )${name}(,|$)`));
    if ((await topic.count()) > 0) await topic.click();

    await this.page.getByRole("tab", { name: new RegExp(`^${name}( It has an error)?$`) }).click();
  }

  async drop(files: Record<string, string | Buffer>): Promise<void> {
    const given = Object.entries(files).map(([name, bytes]) => ({
      name,
      base64: Buffer.from(bytes).toString("base64"),
    }));

    await this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of given) {
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name),
        );
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, given);
  }

  /** Presses a button in one of the dialogs. */
  async fetch(dialog: string, name: string | RegExp): Promise<Download> {
    await this.button(dialog).click();
    const coming = this.page.waitForEvent("download");
    await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
    await coming;
    await this.button("Close", this.page.getByRole("dialog")).click();
    return coming;
  }

  async download(name: string | RegExp): Promise<Buffer> {
    return readFileSync(await (await this.fetch("Download", name)).path());
  }

  /** The scenario's text, once every change has reached it. */
  async text(): Promise<string> {
    await expect(this.status).not.toHaveAttribute("data-phase", "working");
    return (await this.download(/(?<!tuned)\.toml$/)).toString();
  }

  /** Opens a piece of her work, or an example. */
  async choose(name: string | RegExp): Promise<void> {
    await this.button("Open").click();
    await this.page.getByRole("dialog").getByRole("button", { name, disabled: false }).first().click();
  }

  async link(): Promise<string> {
    await this.button("Share").click();
    await expect(this.button("Copy link")).toBeEnabled();
    const link = await this.page.getByLabel("The link").inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }
}

/** The command line, in a folder of the test's own. */
export interface Terminal {
  run: (...args: string[]) => void;
  path: (name: string) => string;
}

export const test = base.extend<{ bench: Workbench; terminal: Terminal }>({
  bench: async ({ page, context }, use) => {
    const complaints: string[] = [];
    context.on("console", (message) => complaints.push(message.text()));
    context.on("weberror", (error) => complaints.push(String(error.error())));
    context.on("request", (request) => {
      const isOwn = request.isNavigationRequest() || request.url().startsWith("blob:");
      if (!isOwn || request.url().startsWith("http")) complaints.push(request.url());
    });

    page.on("dialog", (dialog) => void dialog.accept(dialog.type() === "prompt" ? RENAMED : undefined));

    await use(new Workbench(page));
    expect(complaints).toEqual([]);
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  terminal: async ({}, use, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    await use({
      run: (...args) => void execFileSync(FRACAS, args, { cwd: outputDir, stdio: "pipe" }),
      path: (name) => `${outputDir}/${name}`,
    });
  },
});
