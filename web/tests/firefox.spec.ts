// One visit in Firefox. Playwright drives only a Firefox of its own, so this is by Puppeteer.

import { expect } from "@playwright/test";
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { firefoxOptions, PAGE } from "./programs";
import { test } from "./workbench";

const DONE = ".status[data-phase=done]";
const PATIENCE = 120_000;

test("Firefox follows a change, keeps it over a reload, and gives the command line's bytes", async ({
  terminal,
}) => {
  terminal.run("run", "bar-brawl", "--set", "a.skill=2", "--out", "here");
  const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": terminal.path("") };
  const browser = await launch({
    browser: "firefox",
    extraPrefsFirefox,
    timeout: PATIENCE,
    ...firefoxOptions(),
  });

  try {
    const page = await browser.newPage();
    const complaints: unknown[] = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error));
    page.setDefaultTimeout(PATIENCE);

    await page.setViewport({ width: 1360, height: 860 });
    await page.goto(pathToFileURL(PAGE).href);
    await page.locator('[aria-label="Raise Skill"]').click();
    await page.waitForSelector('[aria-label="Undo"]:enabled');
    await page.waitForSelector(DONE);

    await page.reload();
    await page.waitForSelector(DONE);
    await page.locator('button[aria-label="Download"]').click();
    await page.locator("dialog button::-p-text(summary.csv)").click();

    const read = (name: string): string | false =>
      existsSync(terminal.path(name)) && readFileSync(terminal.path(name), "utf8");
    await expect.poll(() => read("summary.csv")).toBe(read("here/summary.csv"));
    expect(complaints).toEqual([]);
  } finally {
    await browser.close();
  }
});
