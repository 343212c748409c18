// What comes from others stays text, and within the limits.

import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { deflateSync } from "node:zlib";
import { PAGE } from "./programs";
import { DUEL, test } from "./workbench";

const MARKUP = "<img src=x onerror=alert(1)></svg></style></script><b>";

function fragment(json: string | Buffer): string {
  return `#v1.${deflateSync(json).toString("base64url")}`;
}

function setup(scenario: object, more = {}): string {
  return JSON.stringify({
    format: 1,
    scenario: { name: "duel.toml", ...scenario },
    question: "run",
    ...more,
  });
}

test("markup in a link is shown as text everywhere", async ({ bench, page }) => {
  const text = `${DUEL.replace(/Duel|Bo/g, MARKUP)}weapon = "${MARKUP}"\n[weapons."${MARKUP}"]\nlike = "club"\n`;
  const baseline = { scenario: { name: MARKUP, text: DUEL } };
  await bench.open(
    PAGE,
    fragment(setup({ name: MARKUP, text, files: [{ name: MARKUP, base64: "" }] }, { baseline })),
  );
  await bench.done();
  await bench.button("Show all that moved").click();
  await expect(page.locator(".sheet h1")).toHaveText(MARKUP);

  for (const tab of ["Rules", "Gear", "Text", "Watch a fight", "Fight"]) {
    await bench.tab(tab);
    await bench.done();
    await expect(page.locator("img:not(.cm-widgetBuffer), b")).toHaveCount(0);
  }

  await bench.field("Ana", "STR").fill(MARKUP);
  await expect(bench.card("Ana").locator(".message")).toContainText(MARKUP);
  await expect(page.locator("img, b")).toHaveCount(0);
});

test("a zip unpacks only into its own folder", async ({ bench }) => {
  const files = ["../../up.csv", "/root.csv", "C:\\..\\drive.csv"].map((name) => ({ name, base64: "" }));
  // A scenario that can run takes only the files that it names.
  await bench.open(PAGE, fragment(setup({ text: `${DUEL}= 1`, files })));

  const names = Object.keys(unzipSync(await bench.download("With its files, as a zip")));
  expect(names).toEqual(["up.csv", "root.csv", "C/drive.csv", "duel.toml"]);
});

test("a link that cannot be opened says why, and the work stays", async ({ bench, page }) => {
  const sound = fragment(setup({ text: DUEL.replace("Ana", "Eve") }));
  const links = [
    { hash: sound.slice(0, -3), why: "cut short" },
    { hash: sound.replace("v1", "v2"), why: "version 2" },
    { hash: fragment(setup({ text: "" }, { format: 9 })), why: "format 9" },
    { hash: fragment("[]"), why: "not from fracas" },
    { hash: fragment(Buffer.alloc(200 << 20, " ")), why: "64 MB" },
  ];

  await bench.start();
  for (const { hash, why } of links) {
    await page.evaluate((hash) => (location.hash = hash), hash);
    await expect(bench.notice).toContainText(why);
  }

  await page.reload();
  expect(await bench.text()).toBe(DUEL);
});

test("the command line's limits hold", async ({ bench, page }) => {
  await bench.start(`${DUEL}[vary]\nseed = "1..100001"\n`);
  await expect(page.locator(".refused")).toContainText("The limit is 100000 cases");
});

test("a link cannot bring so much that the forms freeze", async ({ bench, page }) => {
  const crowd = `a = "777"\nb = [${'"777",'.repeat(4000)}]\n`;
  await bench.open(PAGE, fragment(setup({ text: crowd })));

  await expect(page.locator(".refused")).toContainText("32");
  await expect(page.locator("#form")).toContainText("too large for the forms");
});
