import { expect } from "@playwright/test";
import { DUEL, test, type Workbench } from "./workbench";

async function add(bench: Workbench, what: string, name: string): Promise<void> {
  await bench.page.getByLabel(`${what}:`).fill(name);
  await bench.button(what).click();
}

test("the forms and the text stay in step, and keep the comments", async ({ bench, page }) => {
  await bench.start();
  await bench.button("Raise DEX", bench.card("Bo")).click();
  await bench.field("Bo", "Weapon").selectOption("cutlass");
  await bench.card("Bo").getByLabel("Add to Qualities").selectOption("parry");
  expect(await bench.text()).toBe(
    `${DUEL.replace('"888"', '"898"')}weapon = "cutlass"\nqualities = "parry"\n`,
  );

  await bench.tab("Text");
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.type('armor = "mesh" # new');
  await bench.tab("Fight");
  await expect(bench.field("Bo", "Armor")).toHaveValue("mesh");
});

test("quick typing and quick steps lose nothing", async ({ bench }) => {
  await bench.start();
  const name = "Bo the Younger, 2nd of 007 ";
  const field = bench.page.locator('[id="/b/name/"]');

  await field.clear();
  await field.pressSequentially(name);
  await expect(field).toHaveValue(name);
  await bench.button("Raise Skill", bench.card("Ana")).click({ clickCount: 5 });

  expect(await bench.text()).toBe(DUEL.replace("Bo", name.trim()).replace("skill = 2", "skill = 7"));
});

test("bad input stays in its field with its message, and the scenario stays as it was", async ({
  bench,
  page,
}) => {
  await bench.start();
  await bench.field("Bo", "Weapon").selectOption({ label: "Type something else…" });
  await page.keyboard.type("cutlas");
  await bench.field("Ana", "STR").clear();
  await page.keyboard.type("99");

  await expect(bench.card("Bo").locator(".message")).toContainText("Did you mean cutlass?");
  await expect(bench.card("Ana").locator(".message")).toContainText("33");
  await expect(bench.field("Bo", "Weapon")).toHaveValue("cutlas");
  expect(await bench.text()).toBe(DUEL);

  await bench.tab("Rules");
  await bench.button("Show me where").last().click();
  await expect(bench.field("Ana", "STR")).toBeFocused();
  await expect(bench.field("Ana", "STR")).toHaveValue("99");

  await bench.tab("Gear");
  await add(bench, "Add a weapon", "cutlas");
  await bench.field("cutlas", "Like").selectOption("sword");
  expect(await bench.text()).toContain('weapon = "cutlas"');
});

test("a fault in the text is marked, and blanks no number", async ({ bench, page }) => {
  await bench.start(`${DUEL}weapon = "cutlas"\nskill = "1D-3"\n`);
  await expect(page.locator(".refused")).toContainText("(duel.toml, line 9)");
  await expect(page.locator(".refused")).not.toContainText(/[`^]/);

  await bench.button("Raise DEX", bench.card("Bo")).click();
  await bench.button("Raise Skill", bench.card("Bo")).click();
  expect(await bench.text()).toBe(`${DUEL.replace("888", "898")}weapon = "cutlas"\nskill = "1D-2"\n`);

  await bench.tab("Text");
  await expect(page.locator(".cm-lintRange-error")).toHaveText(['"cutlas"']);
});

test("a list names its true default, and the armor rule lists its models", async ({ bench, page }) => {
  await bench.start(`${DUEL}weapon = "cutlass"\narmor = "jack"\n`);
  await expect(bench.field("Bo", "Weapon").locator("option").first()).toHaveText("hands (default)");
  await expect(bench.field("Bo", "Armor").locator("option").first()).toHaveText("none (default)");
  await expect(page.getByRole("checkbox", { checked: true })).toBeDisabled();

  await bench.tab("Rules");
  await expect(page.getByLabel("Armor rule").locator("option")).toHaveCount(4);
});

test("arrows add one quality, and a double click does one thing", async ({ bench, page }) => {
  await bench.start();
  await bench.card("Bo").getByLabel("Add to Qualities").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(bench.field("Bo", "Qualities")).toHaveValue(/^[^,]+$/);

  const side = bench.section("Side b");
  await bench.button("Add a fighter", side).dblclick();
  await bench.done();
  await bench.button("Add a fighter", side).click();
  await bench.button("Remove Fighter 3").waitFor();
  await bench.button("Remove Bo").dblclick({ delay: 100 });
  await bench.done();
  await expect(side.getByRole("group")).toHaveCount(2);
});

test("the paste box keeps its text, takes several, and asks before it takes a doubtful one", async ({
  bench,
  page,
}) => {
  await bench.start();
  const side = bench.section("Side b");
  await bench.button("Paste a stat block", side).click();
  await side.getByLabel("A stat block").fill("Cy 777 Club-1\nDi 888 Dagger-1, 5D");
  await bench.tab("Rules");
  await page.reload();

  await bench.button("Replace the side").click();
  await expect(side.locator(".message")).toContainText("5D");
  expect(await bench.text()).toBe(DUEL);

  await side.getByLabel("A stat block").fill("Cy 777 Club-1\nDi 888 Cutlass-2");
  await bench.button("Replace the side").click();
  await expect(side.getByRole("heading", { level: 3 })).toHaveText(["Cy", "Di"]);
  await expect(bench.button("Paste a stat block", side)).toBeFocused();
});

test("a stat block that cannot be read keeps its field until she leaves it", async ({ bench, page }) => {
  await bench.start(`a = "777"\nb = "Bo 77"\nfights = 999\n`);
  await page.getByLabel("Stat block", { exact: true }).press("End");
  await page.keyboard.type("7 Club-1", { delay: 100 });
  await page.keyboard.press("Enter");

  await expect(bench.field("Bo", "Skills")).toHaveValue("Club-1");
});

test("a field that is varied says so, and a fighter is rolled up at a press", async ({ bench }) => {
  await bench.start(`${DUEL}[vary]\n"b.skill" = "0..2"\n`);
  await expect(bench.card("Bo")).toContainText("Skill is varied");
  await expect(bench.card("Ana")).not.toContainText("is varied");

  await bench.button("Roll him up for each fight", bench.card("Bo")).click();
  await expect(bench.field("Bo", "STR")).toHaveValue("2D");
});

test("text that is not TOML is marked, and the forms wait for it", async ({ bench, page }) => {
  await bench.start(`${DUEL}skill = = 2\n`);
  await bench.button("Go to the text").click();
  await expect(page.locator(".faults")).toContainText("Line 9");
});

test("a stat block is pasted, and one that cannot be read is kept", async ({ bench }) => {
  await bench.start();
  const side = bench.section("Side b");
  await bench.button("Paste a stat block", side).click();

  await side.getByLabel("A stat block").fill("3 Thugs 877555\ncutlas, jack");
  await bench.button("Add to the side").click();
  await expect(side.locator(".message")).toContainText("cutlass");

  await side.getByLabel("A stat block").fill("3 Thugs 877555\nCutlass-1, jack");
  await bench.button("Add to the side").click();
  await expect(bench.field("Thugs", "Number")).toHaveValue("3");

  await bench.button("Remove Bo").click();
  await expect(side.getByRole("group")).toHaveCount(1);
  await bench.done();
  await expect(bench.opening).toContainText("Thugs");
});

test("side b becomes the first encounter of an adventure", async ({ bench }) => {
  await bench.start();
  await bench.button("Add an encounter").click();
  await bench.field("Encounter 2", "Rest").selectOption("none");

  await expect(bench.card("Encounter 1").getByRole("group", { name: "Bo" })).toBeVisible();
  await bench.done();
  expect(await bench.text()).toContain("# her foe");
  await expect(bench.page.locator(".sheet .main")).toContainText("encounter");

  await bench.button("Remove Encounter 2").click();
  expect(await bench.text()).toBe(DUEL);
});

test("a house rule, a setting and a weapon are made without TOML", async ({ bench, page }) => {
  await bench.start();
  await bench.tab("Rules");
  await add(bench, "Add a house rule", "Heavy blows");
  await bench.field("Heavy blows", "Damage DM").fill("n +");
  await expect(bench.card("Heavy blows").locator(".fields .message")).toContainText("damage-dm");
  await bench.field("Heavy blows", "Damage DM").fill("n + 1");
  await page.getByLabel("First blood").selectOption("false");

  await add(bench, "Add a house rule", "heavy-blows");
  await expect(bench.section("House rules").locator(".message")).toContainText("is there already");

  await bench.tab("Gear");
  await add(bench, "Add a weapon", "vibroblade");
  await bench.field("vibroblade", "Like").selectOption("sword");
  await bench.field("vibroblade", "Damage").fill("4D");
  await bench.tab("Fight");
  await bench.field("Bo", "Weapon").selectOption("vibroblade");

  await bench.tab("Compare");
  await bench.done();
  await expect(page.locator(".sheet .main")).toContainText(/Heavy.blows[^]*vibroblade/i);
});

test("a pool of her own is made with the words that its formulas offer", async ({ bench, page }) => {
  await bench.start();
  await bench.tab("Rules");
  await add(bench, "Add a counter", "grit");
  await bench.field("grit", "Start").pressSequentially("en");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["end"]);
  await page.keyboard.press("Enter");
  await page.keyboard.type(" / 3");

  await add(bench, "Add a house rule", "tough");
  await bench.button("More, with meanings", bench.card("tough")).click();
  await bench.field("tough", "Soak").pressSequentially("min(gr, 2)");
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("i");
  await expect(page.getByRole("listbox").getByRole("option")).toHaveText(["grit", "foe_grit"]);
  await page.getByRole("option", { name: "grit", exact: true }).first().click();
  await expect(bench.field("tough", "Soak")).toBeFocused();
  await bench.field("tough", "Paid from").selectOption("grit");

  await add(bench, "Add a strategy", "wary");
  await bench.field("wary", "tough").pressSequentially("wou");
  await page.keyboard.press("Enter");
  await bench.tab("Fight");
  await bench.field("Bo", "Strategy").selectOption("wary");

  await bench.done();
  const text = await bench.text();
  for (const line of ['"end / 3"', '"min(grit, 2)"', 'paid-from = "grit"', 'tough = "wounded"']) {
    expect(text).toContain(line);
  }
});

test("a target and a knob are enough to tune, and the result can be taken up", async ({ bench, page }) => {
  await bench.start();
  await bench.tab("Tune");
  await bench.button("Set targets and knobs").click();
  await bench.button("Add a target").click();
  await bench.field("Target 1", "Between").fill("10%");
  await add(bench, "Add a knob", "b.skill");
  await page.getByLabel("b.skill", { exact: true }).fill("0..4");

  await bench.done();
  await bench.button("Use the tuned values").click();
  await bench.tab("Fight");
  await expect(bench.field("Bo", "Skill")).toHaveValue("3");
});

test("undo and redo go through forms and text alike", async ({ bench, page }) => {
  await bench.start();
  await bench.field("Bo", "Skill").fill("4");
  await bench.done();
  await bench.tab("Text");
  await page.locator(".cm-content").press("ControlOrMeta+Home");
  await page.keyboard.insertText("seed = 7\n");

  // As a Russian keyboard gives Ctrl+Z.
  await page.locator(".cm-content").dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  expect(await bench.text()).toBe(`${DUEL}skill = 4\n`);
  await page.reload();
  await bench.done();
  await page.keyboard.press("ControlOrMeta+z");
  expect(await bench.text()).toBe(DUEL);

  await bench.button("Redo").click({ clickCount: 2 });
  expect(await bench.text()).toBe(`seed = 7\n${DUEL}skill = 4\n`);
});

test("the opening example has no target for hers to clash with", async ({ bench, page }) => {
  await bench.open();
  await bench.tab("Design");
  await expect(bench.card("Target 1")).toBeHidden();
  await expect(page.locator(".file")).toHaveText("bar-brawl.toml");
});
