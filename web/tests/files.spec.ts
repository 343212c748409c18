// Files that are brought, and files that are taken away.

import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./programs";
import { DUEL, test } from "./workbench";

const CHART = "Name;Like;Damage\r\nvibroblade;sword;4D\r\n";

test("a chart goes into the scenario, and comes out with it to run in a terminal", async ({
  bench,
  terminal,
}) => {
  await bench.start();
  await bench.drop({ "gear.csv": Buffer.from(`\ufeff${CHART}`, "utf16le") });
  await expect(bench.opening).toContainText("vibroblade", { ignoreCase: true });
  await bench.tab("Who wins");
  await bench.field("Bo", "Weapon").selectOption("vibroblade");
  await bench.done();

  for (const [name, bytes] of Object.entries(unzipSync(await bench.download("With its files, as a zip")))) {
    writeFileSync(terminal.path(name), bytes);
  }
  terminal.run("run", "duel.toml", "--out", "here");
  expect(await bench.download("summary.csv")).toEqual(readFileSync(terminal.path("here/summary.csv")));

  await bench.tab("Gear");
  await bench.button("Remove gear.csv").click();
  await expect(bench.page.locator(".refused")).toContainText("unknown weapon vibroblade");
  await bench.button("Undo").click();
  await bench.done();
});

test("a workbook and a roster are brought by the button", async ({ bench, page }) => {
  await bench.start();
  await bench.tab("Gear");
  const choosing = page.waitForEvent("filechooser");
  await bench.button("Bring a chart or a roster").click();

  const workbook = readFileSync(join(ROOT, "tests/all/sheets/gear.xlsx"));
  await (
    await choosing
  ).setFiles([
    { name: "gear.xlsx", mimeType: "", buffer: workbook },
    { name: "crew.csv", mimeType: "", buffer: Buffer.from("name,upp,skills\nTerran,4C8AAD,Dagger-3\n") },
  ]);
  await expect(bench.notice).toContainText(/gear.xlsx as a chart of armors.*weapons.*crew.csv as the roster/);

  await bench.tab("Fight");
  await bench.button("Paste a stat block", bench.section("Side b")).click();
  await page.getByLabel("From the roster").selectOption("Terran");
  await bench.button("Replace the side").click();
  await expect(bench.field("Terran", "DEX")).toHaveValue("12");
});

test("a stored run is shown, and can be the baseline", async ({ bench, terminal }) => {
  writeFileSync(terminal.path("duel.toml"), DUEL);
  terminal.run("run", "duel.toml", "--set", "b.skill=5", "--out", "here");

  await bench.start();
  await bench.drop({ "run.json": readFileSync(terminal.path("here/run.json")) });
  await expect(bench.opening).toContainText("Bo is the favourite");
  expect(await bench.download("report.html")).toEqual(readFileSync(terminal.path("here/report.html")));

  await bench.button("Pin as baseline").click();
  await expect(bench.opening).toContainText("Ana is the favourite");
  await expect(bench.section("Baseline")).toContainText(/skill from 5 to 0/);
});

test("a stored run's scenario opens with what its flags changed", async ({ bench, terminal }) => {
  writeFileSync(terminal.path("duel.toml"), DUEL);
  terminal.run("run", "duel.toml", "--set", "b.skill=5", "--out", "here");

  await bench.open();
  await bench.drop({ "run.json": readFileSync(terminal.path("here/run.json")) });
  await bench.button("Open its scenario").click();
  expect(await bench.text()).toBe(`${DUEL}skill = 5\n`);
});

test("the page opens its own zips, and gives the change from the baseline as files", async ({
  bench,
  page,
}) => {
  await bench.start();
  await bench.drop({ "gear.csv": CHART });
  await bench.tab("Who wins");
  await bench.button("Pin as baseline").click();
  await bench.field("Bo", "Weapon").selectOption("vibroblade");
  await bench.done();
  const opening = await bench.opening.innerText();
  const [scenario, results] = [
    await bench.download("With its files, as a zip"),
    await bench.download("All, as a zip"),
  ];

  await bench.button("Download").click();
  await page.getByText("The change from the baseline").click();
  const coming = page.waitForEvent("download");
  await bench.button("diff.csv").click();
  expect(readFileSync(await (await coming).path(), "utf8")).toContain("a_win");
  await page.keyboard.press("Escape");

  await bench.choose(/^New fight/);
  await bench.drop({ "duel.zip": scenario });
  await expect(bench.field("Bo", "Weapon")).toHaveValue("vibroblade");
  await expect(bench.opening).toHaveText(opening);
  await expect(bench.section("Baseline")).toBeHidden();

  await bench.drop({ "results.zip": results });
  await expect(bench.button("Open its scenario")).toBeVisible();
  await bench.drop({ "cut.zip": results.subarray(0, 99) });
  await expect(bench.notice).toContainText("cut.zip is damaged");
});

test("a file that is refused changes nothing", async ({ bench }) => {
  await bench.start();
  await bench.drop({ "gear.csv": CHART, "run.json": "{" });
  await expect(bench.notice).toContainText("run.json");
  expect(await bench.text()).toBe(DUEL);
});

test("the page of fracas web opens on its scenario, with its chart", async ({ bench, terminal }) => {
  writeFileSync(terminal.path("gear.csv"), CHART);
  writeFileSync(terminal.path("duel.toml"), `weapons-file = "gear.csv"\n${DUEL}weapon = "vibroblade"\n`);
  terminal.run("web", "duel.toml");
  terminal.run("run", "duel.toml", "--out", "here");

  await bench.open(terminal.path("duel.html"));
  await bench.done();
  expect(await bench.download("summary.csv")).toEqual(readFileSync(terminal.path("here/summary.csv")));

  terminal.run("web", "duel.toml", "--set", "b.skill=3");
  await bench.page.reload();
  await expect(bench.field("Bo", "Skill")).toHaveValue("3");
});

test("a damaged workbook gets one plain message, and the page goes on", async ({ bench }) => {
  await bench.start();
  await bench.drop({ "gear.xls": readFileSync(join(ROOT, "tests/all/sheets/damaged.xls")) });

  const body = bench.page.locator("body");
  await expect(body).toContainText("cannot read the spreadsheet: it is damaged");
  await expect(body).not.toContainText("panicked");

  await bench.drop({ "gear.csv": Buffer.from(CHART) });
  await bench.field("Bo", "Weapon").selectOption("vibroblade");
  await bench.done();
});
