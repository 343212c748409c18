// Reloads, links and saved pages.

import { expect, type Page } from "@playwright/test";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PAGE } from "./programs";
import { DUEL, RENAMED, test, Workbench } from "./workbench";

const STORED = join(import.meta.dirname, "stored");

async function putInStore(page: Page, work: object): Promise<void> {
  await page.evaluate(async (work) => {
    const opening = indexedDB.open("fracas");
    await new Promise((resolve) => (opening.onsuccess = resolve));

    const storing = opening.result.transaction("works", "readwrite");
    storing.objectStore("works").put(work, "123");
    await new Promise((resolve) => (storing.oncomplete = resolve));
  }, work);
}

test("work survives a reload, and is there in a new tab", async ({ bench, page, context }) => {
  await bench.start();
  await bench.field("Bo", "Skill").fill("4");
  await bench.tab("Worth");
  await bench.done();

  await page.reload();
  await expect(bench.field("Bo", "Skill")).toHaveValue("4");
  await expect(page.getByRole("tab", { name: "Worth" })).toHaveAttribute("aria-selected", "true");

  const other = new Workbench(await context.newPage());
  await other.open();
  await expect(other.field("Bo", "Skill")).toHaveValue("4");
});

test("two tabs do not overwrite each other's work", async ({ bench, context }) => {
  await bench.start();
  const other = new Workbench(await context.newPage());
  await other.open();

  const tabs = [
    { tab: bench, skill: "3" },
    { tab: other, skill: "5" },
  ];
  for (const { tab, skill } of tabs) {
    await tab.page.bringToFront();
    await tab.field("Bo", "Skill").fill(skill);
    await tab.done();
  }
  for (const { tab, skill } of tabs) {
    await tab.page.reload();
    await expect(tab.field("Bo", "Skill")).toHaveValue(skill);
  }
  await expect(other.page.locator(".file")).toHaveText("duel.toml (2)");

  await other.button("Open").click();
  await expect(other.section("Your work")).toContainText("open in another tab");
  await expect(other.button("Delete duel.toml")).toBeDisabled();
});

test("a tab says when another has changed its work", async ({ bench, context }) => {
  await bench.start();
  const other = new Workbench(await context.newPage());
  await other.open();
  await other.field("Bo", "Skill").fill("3");

  await bench.button("Show the newest").click();
  await expect(bench.field("Bo", "Skill")).toHaveValue("3");
});

test("each piece of work has its own name and history, and says whether a file has it", async ({
  bench,
  page,
}) => {
  await bench.start();
  await expect(bench.button("Not saved to a file")).toBeHidden();
  await bench.button("Raise Skill", bench.card("Bo")).click();
  await bench.button("Rename").click();
  await expect(page.locator(".file")).toHaveText(RENAMED);
  await expect(bench.button("Not saved to a file")).toBeVisible();

  await bench.choose(/^New fight/);
  await expect(bench.button("Undo")).toBeDisabled();
  await bench.choose(new RegExp(`^${RENAMED}.*not saved to a file`));
  expect((await bench.fetch("Share", "Save the page")).suggestedFilename()).toBe(`${RENAMED}.html`);
  await expect(bench.button("Not saved to a file")).toBeHidden();

  await bench.button("Undo").click({ clickCount: 2 });
  expect(await bench.text()).toBe(DUEL);
});

test("work that the first release stored is still there", async ({ bench, page }) => {
  const json = JSON.stringify({
    format: 1,
    scenario: { name: "old.toml", text: DUEL, files: [] },
    question: "worth",
    options: {},
  });
  await bench.open();
  await bench.done();

  await putInStore(page, { json, savedAt: 1 });

  await bench.choose(/^old.toml/);
  await expect(page.getByRole("tab", { name: "Worth" })).toHaveAttribute("aria-selected", "true");
  expect(await bench.text()).toBe(DUEL);
});

test("a link holds the whole set-up, and leaves earlier work as it was", async ({ bench, page, context }) => {
  await bench.start();
  await bench.drop({ "gear.csv": "name,like,damage\nvibroblade,sword,4D\n" });
  await bench.button("Pin as baseline").click();
  await bench.field("Bo", "Weapon").selectOption("vibroblade");
  await bench.tab("Rulings");
  await bench.done();
  const opening = await bench.opening.innerText();
  const link = await bench.link();

  await bench.field("Bo", "Skill").fill("6");
  await bench.done();
  const other = new Workbench(await context.newPage());
  await page.close();
  await other.open(PAGE, new URL(link).hash);

  await other.done();
  await expect(other.opening).toHaveText(opening);
  await expect(other.section("Baseline")).toContainText("vibroblade");
  expect(other.page.url()).not.toContain("#");

  await other.button("Open").click();
  await other
    .section("Your work")
    .getByRole("button", { name: /^duel.toml/, disabled: false })
    .click();
  await expect(other.field("Bo", "Skill")).toHaveValue("6");

  await other.button("Open").click();
  await other.page.getByLabel("A link").fill(link);
  await other.button("Open the link").click();
  await expect(other.field("Bo", "Skill")).toHaveValue("0");
});

test("a saved page opens on its set-up, and can be saved again", async ({ bench, terminal, context }) => {
  await bench.start(`# </script><!-- <script> $& {{style}}\n${DUEL}`);
  const first = await bench.text();
  await (await bench.fetch("Share", "Save the page")).saveAs(terminal.path("one.html"));
  await bench.field("Bo", "Skill").fill("6");
  await bench.done();

  await bench.open(terminal.path("one.html"));
  expect(await bench.text()).toBe(first);
  await expect(bench.button("Show the newest")).toBeVisible();
  await (await bench.fetch("Share", "Save the page")).saveAs(terminal.path("two.html"));
  const frame = (name: string): string =>
    readFileSync(terminal.path(name), "utf8").replace(/\{"format":1.*?<\//, "");
  expect(frame("two.html") === frame("one.html")).toBe(true);

  await bench.field("Bo", "Skill").fill("7");
  await bench.done();
  await bench.page.reload();
  await expect(bench.field("Bo", "Skill")).toHaveValue("7");

  const again = new Workbench(await context.newPage());
  await again.open(terminal.path("one.html"));
  await expect(again.field("Bo", "Skill")).toHaveValue("7");
  await again.button("Show the file's own").click();
  await expect(again.field("Bo", "Skill")).toHaveValue("0");

  await bench.drop({ "two.html": readFileSync(terminal.path("two.html")) });
  await expect(bench.field("Bo", "Skill")).toHaveValue("0");
});

test("where the browser keeps nothing, the page says so and works", async ({ bench, page }) => {
  await page.addInitScript(() => {
    for (const store of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, store, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  });
  await bench.start();
  await expect(bench.notice).toContainText("will not survive a reload");

  await bench.field("Bo", "Skill").fill("4");
  expect(await bench.text()).toBe(`${DUEL}skill = 4\n`);
  await page.reload();
  await bench.done();
});

test("a page that cannot start says why", async ({ page, terminal }) => {
  const forbidding = [
    { rule: "worker-src blob:;", why: "does not let it start workers" },
    { rule: "'wasm-unsafe-eval'", why: "WebAssembly is turned off" },
  ];

  for (const { rule, why } of forbidding) {
    writeFileSync(terminal.path("hosted.html"), readFileSync(PAGE, "utf8").replace(rule, ""));
    await page.goto(pathToFileURL(terminal.path("hosted.html")).href);
    await expect(page.locator("#waiting")).toContainText(why);
  }
});

// The files there are never written again: a new format gets a new folder beside them.
for (const format of readdirSync(STORED)) {
  for (const kind of ["link", "page"]) {
    test(`a ${kind} of ${format} opens whole`, async ({ bench, page }) => {
      const stored = (name: string): string => readFileSync(join(STORED, format, name), "utf8");
      await bench.open(PAGE, kind === "link" ? stored("link.txt").trim() : "");
      if (kind === "page") await bench.drop({ "saved.html": stored("saved.html") });

      await expect(page.locator(".options summary")).toContainText("armors, weapons");
      await bench.done();
      await expect(bench.field("Terran", "DEX")).toHaveValue("12");
      await expect(page.locator(".sheet .main")).toContainText("vibroblade");
      await expect(bench.section("Baseline")).toContainText("skill");
    });
  }
}

for (const way of ["file of all work", "browser's store"]) {
  test(`the ${way} of format 1 opens whole, with its history`, async ({ bench, page }) => {
    const all = readFileSync(join(STORED, "format-1", "all-my-work.fracas"), "utf8");
    await bench.open();
    await bench.done();

    if (way === "file of all work") await bench.drop({ "all-my-work.fracas": all });
    else {
      await putInStore(page, (JSON.parse(all) as { works: object[] }).works[0] ?? {});
      await bench.button("Open").click();
    }
    await page.locator("dialog .shelf button").filter({ hasText: "duel.toml" }).first().click();
    await page.keyboard.press("Escape");

    const dex = bench.field("Terran", "DEX");
    await bench.tab("Fight");
    await expect(dex).toHaveValue("13");
    await expect(page.locator(".sheet .main")).toContainText("vibroblade");
    await expect(bench.section("Baseline")).toContainText("skill");

    for (const [button, value] of [
      ["Redo", "14"],
      ["Undo", "13"],
      ["Undo", "12"],
    ] as const) {
      await bench.button(button).click();
      await expect(dex).toHaveValue(value);
    }
  });
}

test("the page shows the licences of its crates, packages and fonts", async ({ bench }) => {
  await bench.start(DUEL);
  await bench.page.getByRole("button", { name: "Share" }).click();
  await bench.page.getByText("Licences of the work in this page").click();

  for (const words of ["encoding_rs", "WHATWG", "Steve Sanderson", "Jason Miller", "Bitstream"])
    await expect(bench.page.locator(".licences pre")).toContainText(words);
});
