// One visit in Firefox. Playwright drives only a Firefox of its own, so this is by Puppeteer.

import { expect } from "@playwright/test";
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch, type Page, type Point } from "puppeteer-core";
import { firefoxOptions, PAGE } from "./programs";
import { test } from "./workbench";

const DONE = ".status[data-phase=done]";
const PATIENCE = 120_000;

/** Waits for an element, and gives its middle. Puppeteer's own waits use `eval`, which the page's policy forbids. */
async function find(page: Page, selector: string, words = ""): Promise<Point> {
  const look = (): Promise<Point | undefined> =>
    page.evaluate(
      (selector, words) => {
        const found = [...document.querySelectorAll(selector)].find((it) => it.textContent.includes(words));
        found?.scrollIntoView({ block: "nearest" });

        const box = found?.getBoundingClientRect();
        return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      },
      selector,
      words,
    );

  let middle = { x: NaN, y: NaN };
  await expect.poll(async () => (middle = (await look()) ?? middle).x).not.toBeNaN();
  return middle;
}

async function click(page: Page, selector: string, words = ""): Promise<void> {
  const { x, y } = await find(page, selector, words);
  await page.mouse.click(x, y);
}

test("Firefox follows a change, keeps it over a reload, and gives the command line's bytes", async ({
  terminal,
}) => {
  terminal.run("run", "bar-brawl", "--set", "a.skill=2", "--out", "here");
  const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": terminal.path("") };
  const browser = await launch({
    browser: "firefox",
    extraPrefsFirefox,
    // Puppeteer sets a viewport by commands that some releases of Firefox ESR lack.
    defaultViewport: null,
    args: ["--width=1360", "--height=860"],
    timeout: PATIENCE,
    ...firefoxOptions(),
  });

  try {
    const page = await browser.newPage();
    const complaints: unknown[] = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error));
    page.setDefaultTimeout(PATIENCE);

    await page.goto(pathToFileURL(PAGE).href);
    await click(page, '[aria-label="Raise Skill"]');
    await find(page, '[aria-label="Undo"]:enabled');
    await find(page, DONE);

    await page.reload();
    await find(page, DONE);
    await click(page, 'button[aria-label="Download"]');
    await click(page, "dialog button", "summary.csv");

    const read = (name: string): string | false =>
      existsSync(terminal.path(name)) && readFileSync(terminal.path(name), "utf8");
    await expect.poll(() => read("summary.csv")).toBe(read("here/summary.csv"));
    expect(complaints).toEqual([]);
  } finally {
    // Asked to close just after a download, Firefox sometimes never does.
    browser.process()?.kill("SIGKILL");
  }
});
