// By keyboard, on a phone, and in the dark.

import { expect } from "@playwright/test";
import axe from "axe-core";
import { DUEL, test } from "./workbench";

const FORMS = ["Fight", "Rules", "Gear", "Design", "Text"];

test("the keyboard is enough", async ({ bench, page }) => {
  const tabTo = async (target: ReturnType<typeof page.locator>): Promise<void> => {
    for (let presses = 0; !(await target.evaluate((it) => it === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(100);
      await page.keyboard.press("Tab");
    }
  };

  await bench.start();
  await tabTo(bench.button("Open"));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(bench.button("Open")).toBeFocused();

  await tabTo(bench.field("Bo", "Skill"));
  for (let level = 0; level < 4; level++) await page.keyboard.press("ArrowUp");
  await expect(bench.opening).toContainText("Bo is the favourite");

  await tabTo(page.getByRole("tab", { name: "Who wins" }));
  await page.keyboard.press("End");
  await expect(page.locator(".options")).toContainText("blow by blow");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`no rule of axe is broken, in the ${colorScheme}`, async ({ bench, page }) => {
    const broken = async (): Promise<string[]> => {
      await expect(bench.status).not.toHaveAttribute("data-phase", "working");
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
      return violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""} ${nodes[0]?.failureSummary ?? ""}`,
      );
    };

    await page.emulateMedia({ colorScheme });
    await bench.start(
      `house-rules.edge.attack-dm = 1\nexpect = { that = "a_win", between = [0, 1] }\n${DUEL}`,
    );
    await page.evaluate(axe.source);
    await bench.button("Pin as baseline").click();
    await bench.field("Bo", "STR").fill("99");

    for (const form of FORMS) {
      await bench.tab(form);
      expect.soft(await broken(), form).toEqual([]);
    }
    for (const dialog of ["Open", "Share", "Download"]) {
      await bench.button(dialog).click();
      expect.soft(await broken(), dialog).toEqual([]);
      await page.keyboard.press("Escape");
    }
  });
}

test.describe("on a phone in the dark", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" });

  test("all of it fits, and the answer is in view beside the forms", async ({ bench, page }) => {
    const sideways = (): Promise<string[]> =>
      page
        .locator("html, .panel, .masthead, dialog")
        .evaluateAll((all) =>
          all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.id || it.tagName),
        );

    await bench.start();
    await bench.button("Pin as baseline").click();
    await expect(bench.opening).toBeInViewport();
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 20, 20)");
    expect(await sideways()).toEqual([]);

    await bench.button("Set-up").tap();
    await bench.field("Bo", "Skill").fill("5");
    await expect(page.locator(".gist")).toContainText("Bo is the favourite");
    await expect(page.locator(".gist")).toBeInViewport({ ratio: 1 });

    for (const form of FORMS) {
      await bench.tab(form);
      expect(await sideways(), form).toEqual([]);
    }
    for (const dialog of ["Open", "Share", "Download"]) {
      await bench.button(dialog).tap();
      expect(await sideways(), dialog).toEqual([]);
      await bench.button("Close").tap();
    }
  });
});
