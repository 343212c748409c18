import { expect } from "@playwright/test";
import { DUEL, test } from "./workbench";

const ENDLESS = DUEL.replace('"20k"', '"1000000M"');

test("it opens on the bar brawl, with odds", async ({ bench }) => {
  await bench.open();
  await expect(bench.opening).toContainText("Vilani is the favourite");

  await bench.done();
  await expect(bench.opening).toContainText("pool method");
});

test("the answer follows a change, and the old one is never shown as current", async ({ bench, page }) => {
  await bench.start();
  await expect(bench.opening).toContainText("Ana is the favourite");

  const watching = page.evaluate(async () => {
    const sheet = document.querySelector(".sheet") as HTMLElement;
    const skill = document.getElementById("/b/skill/") as HTMLInputElement;
    skill.value = "5";
    skill.dispatchEvent(new Event("input", { bubbles: true }));

    const frames = [];
    do {
      await new Promise(requestAnimationFrame);
      const opening = sheet.querySelector(".report")?.shadowRoot?.querySelector(".answer")?.textContent;
      if (sheet.dataset.stale === "false") frames.push(opening);
    } while (frames.length < 10);
    return frames;
  });

  for (const opening of await watching) expect(opening).toContain("Bo is the favourite");
});

test("long work shows progress, can be stopped, and gives way to a change", async ({ bench, page }) => {
  await bench.open();
  await bench.drop({ "duel.toml": ENDLESS });
  await expect(page.locator(".doing")).toContainText(/fighting, \d+%/);
  await expect(bench.opening).toContainText("Ana");

  await bench.button("Stop").click();
  await expect(bench.status).toContainText(/Stopped at [\d,]+ fights a case/);
  await expect(bench.opening).toContainText("Ana");

  await bench.button("Start again").click();
  await expect(bench.button("Stop")).toBeVisible();
  await page.getByLabel("Fights", { exact: true }).fill("5000");
  await expect(bench.status).toContainText("Done: 5,000 fights");
});

test("a search that is stopped gives its best so far", async ({ bench, page }) => {
  await bench.start(`method = "kb3-pools"\n${DUEL}`);
  await bench.tab("Best play");
  await page.locator(".options summary").click();
  await page.getByLabel("Budget").fill("20000M");
  await expect(page.locator(".doing")).toContainText("searching");

  await bench.button("Stop").click();
  await expect(bench.status).toHaveAttribute("data-phase", "stopped");
  await expect(page.locator(".sheet[data-stale=false] .main")).toContainText(/interrupted/i);
  await expect(page.locator(".sheet .main")).not.toContainText("--resume", { useInnerText: true });

  const opening = await bench.opening.innerText();
  await bench.tab("Who wins");
  await expect(page.locator(".sheet .main")).not.toContainText(/interrupted/i);
  await bench.tab("Best play");
  await bench.button("Pin as baseline").click();
  await expect(bench.section("Baseline")).toBeVisible();
  expect(await bench.status.getAttribute("data-phase")).toBe("stopped");
  await expect(bench.opening).toHaveText(opening);
});

test("work that cannot be shared can be stopped too", async ({ bench, page }) => {
  await bench.start(
    `method = "kb3-pools"\nfights = 999\na = "555"\nb = "555"\nvary = { "a.skill" = "0..20" }\n`,
  );
  await page.locator(".options summary").click();
  await page.getByLabel("Exact").check();
  await bench.button("Stop").click();
  await expect(bench.status).toContainText("Stopped before there was an answer");
  await expect(bench.opening).toHaveCount(0);

  await page.getByLabel("Exact").uncheck();
  await bench.done();
});

test("a pinned baseline is set against every later answer", async ({ bench }) => {
  await bench.start();
  await bench.button("Pin as baseline").click();
  const band = bench.section("Baseline");
  await expect(band).toContainText("This is the baseline");

  await bench.field("Bo", "Skill").fill("3");
  for (const question of ["Who wins", "Worth", "Watch a fight"]) {
    await bench.tab(question);
    await bench.done();
    await expect(band.locator("> p")).toContainText(/^Ana's wins go from.*skill from 0 to 3/);
  }

  await bench.button("Show all that moved").click();
  await expect(band.locator(".main")).toContainText("b.skill");
  await bench.button("Go back to it").click();
  expect(await bench.text()).toBe(DUEL);
});

test("a bad option gets its message beside it", async ({ bench, page }) => {
  await bench.start();
  await bench.tab("Build");
  await page.locator(".options summary").click();
  await page.getByLabel("Points").fill("lots");
  await expect(page.locator(".options .message")).toContainText("Give a whole number");
});

test("an error goes with its cause, and a new question starts at the top", async ({ bench, page }) => {
  await bench.start(`method = "kb3-pools"\n${DUEL}`);
  await page.locator("#answer").evaluate((panel) => panel.scrollTo(0, 900));
  await bench.tab("Tune");
  await expect(page.locator(".refused")).toBeInViewport();
  await expect(page.locator(".sheet")).toBeHidden();

  await bench.tab("Best play");
  await page.locator(".options summary").click();
  await page.getByLabel("Budget").fill("lots");
  await expect(page.locator(".refused")).toContainText("lots");
  await page.getByLabel("Budget").fill("20000M");
  await expect(page.locator(".doing")).toContainText("searching");
  expect(await page.locator(".message.error").count()).toBe(0);
});

test("the first chart comes straight after the answer", async ({ bench, page }) => {
  await bench.start();
  await expect(page.locator(".sheet .answer + figure")).toBeInViewport();
});
