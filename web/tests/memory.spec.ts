// A browser that gives less memory than a question needs, as a phone's may.

import { expect } from "@playwright/test";
import { chromiumOptions } from "./programs";
import { DUEL, test } from "./workbench";

/** Of 64 KiB each. */
const MOST_PAGES = 1024;

const options = chromiumOptions();
const limit = `--js-flags=--wasm-max-mem-pages=${MOST_PAGES}`;
test.use({ launchOptions: { ...options, args: [...options.args, limit] } });

test("a question that runs out of memory says so, and the next is answered", async ({ bench, page }) => {
  const sweep = `${DUEL}[vary]\nseed = "1..100000"\n`;

  await bench.start(sweep);
  await expect(page.locator(".refused")).toContainText("more memory than the browser gives");
  expect(await bench.text()).toBe(sweep);

  await bench.drop({ "duel.toml": DUEL });
  await expect(bench.opening).toContainText("Ana is the favourite");
  await bench.done();
});
