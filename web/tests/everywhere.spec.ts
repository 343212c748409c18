// The main journeys, in each of the three browsers.

import { expect } from "@playwright/test";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { BROWSERS } from "./browsers";
import { PAGE } from "./programs";
import { field, Visitor } from "./visitor";
import { DUEL, test as base } from "./workbench";

const SEED = 2001;
const DEEDS = 24;

const PAIR = `# Two of a kind
fights = 500

[a] # hers
name = "Ana"
upp = "rolled"
str = "1D+6"
dex = 9 # quick
skill = 1
weapon = "club"

[b]
name = "Bo"
upp = "788766"
skills = "Cutlass-2"
weapon = "cutlass"
armor = "jack"
skill = 2
# the end
`;

/** What she may type, sound or not, by the key of the field. */
const WORDS: Record<string, string[]> = {
  name: ["Eve", "Old Tom "],
  upp: ["rolled", "777x", "77", "9A8"],
  str: ["1D+6", "12", "99", "1D+"],
  dex: ["2D", "5", "x"],
  end: ["1D+3", "10"],
  skill: ["3", "1D-3", "-"],
  skills: ["Dagger-1", "Cutlass-"],
  weapons: ["dagger, club", "daggr"],
  qualities: ["parry", "parr"],
  count: ["2", "0"],
};
const NUMBERS = ["str", "dex", "end", "skill", "count"];

/** A score without a key of its own shows a digit of the UPP, and becomes one when she has finished typing it. */
function isSameScore(touched: string, other: string, isTyping: boolean): boolean {
  const side = touched.slice(0, "/a/".length);
  const scores = ["str", "dex", "end"].map((score) => `${side}${score}/`);
  const ownKeys = ["/a/str/", "/a/dex/"];

  if (touched === `${side}upp/`) return scores.includes(other) && !ownKeys.includes(other);
  return !isTyping && scores.includes(touched) && other === `${side}upp/`;
}

function dice(seed: number): <T>(choices: T[]) => T {
  let state = seed;
  return (choices) =>
    choices[((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % choices.length] as never;
}

for (const [name, start] of Object.entries(BROWSERS)) {
  const test = base.extend<{ her: Visitor }>({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    her: async ({}, use) => {
      const browser = await start();
      await use(new Visitor(browser));
      await browser.close();
    },
  });

  test(`${name} follows a change, and gives the command line's bytes`, async ({ her, terminal }) => {
    writeFileSync(terminal.path("duel.toml"), DUEL);
    terminal.run("run", "duel.toml", "--set", "a.skill=3", "--out", "here");

    await her.start(DUEL);
    await her.click('[aria-label="Raise Skill"]');
    await her.find('[aria-label="Undo"]:enabled');
    await her.find(".status[data-phase=done]");
    expect(await her.download("Download", "summary.csv")).toBe(
      readFileSync(terminal.path("here/summary.csv"), "utf8"),
    );
  });

  test(`${name} answers every question`, async ({ her }) => {
    const targets = `knobs = { "b.skill" = "0..2" }\nexpect = { that = "a_win", between = [0.1, 1] }\n`;
    const options = { optimize: { budget: "200k" }, build: { points: "21", scores: "6..8", credits: "10" } };
    const text = `method = "kb3-pools"\nhouse-rules.edge.attack-dm = 1\n${targets}${DUEL.replace("20k", "2k")}`;
    const setup = JSON.stringify({
      format: 1,
      scenario: { name: "duel.toml", text },
      question: "run",
      options,
    });

    await her.open();
    await her.drop("saved.html", `<script id="setup" type="application/json">${setup}</script>`);
    await her.find(".file", "duel.toml");

    const count = (list: string): Promise<number> =>
      her.run((list) => document.querySelectorAll(`[aria-label=${list}] > button`).length, list);
    for (let topic = 0; topic < (await count("Topic")); topic++) {
      await her.click("[aria-label=Topic] > button", "", topic);

      for (let question = 0; question < (await count("Question")); question++) {
        await her.click("[aria-label=Question] > button", "", question);
        await her.settled();
        expect(await her.run(() => document.querySelector(".refused")?.textContent ?? "")).toBe("");
        await her.find(".status[data-phase=done]");
      }
    }
  });

  test(`${name} changes only what she types into, whatever she does, and loses nothing`, async ({ her }) => {
    const pick = dice(SEED + name.length);
    await her.start(PAIR);

    for (let deed = 0; deed < DEEDS; deed++) {
      const before = await her.values();
      const [side, key] = [pick(["a", "b"]), pick(Object.keys(WORDS))];
      const id = `/${side}/${key}/`;
      const way = pick(["type", "type", "slip", NUMBERS.includes(key) ? "step" : "type", "reload"]);
      // Her scores keep their own keys for as long as her UPP is rolled.
      const word = id === "/a/upp/" ? pick(["rolled", "rolledx"]) : pick(WORDS[key] ?? []);

      const others = (values: Record<string, string>, isTyping: boolean): [string, string][] =>
        Object.entries(values).filter(([other]) => other !== id && !isSameScore(id, other, isTyping));
      const expectOthersAsBefore = async (isTyping: boolean): Promise<void> => {
        await her.settled();
        expect(others(await her.values(), isTyping), `${deed}: ${way} ${word} in ${id}`).toEqual(
          others(before, isTyping),
        );
      };

      await her.select(field(`${side}/${key}`));
      if (way === "slip") {
        await her.type("End", "x", "Backspace");
      } else if (way === "step") {
        await her.click(`${field(`${side}/${key}`)} + button`);
      } else {
        for (const letter of word) {
          await her.type(letter);
          if (way === "type") await expectOthersAsBefore(true);
        }
      }

      if (way === "reload") await her.reload();
      else await her.click("h1");
      await expectOthersAsBefore(false);

      const shown = (await her.values())[id];
      if (way !== "step")
        expect(shown?.trim(), `${deed}: ${way} in ${id}`).toBe((way === "slip" ? before[id] : word)?.trim());
    }

    const [text, values] = [await her.text(), await her.values()];
    expect(text).not.toBe(PAIR);
    await her.reload();
    expect([await her.text(), await her.values()]).toEqual([text, values]);

    while (await her.run(() => document.querySelector('[aria-label="Undo"]:enabled') !== null)) {
      await her.click('[aria-label="Undo"]');
      await her.settled();
    }
    expect(await her.text()).toBe(PAIR);
  });

  test(`${name} keeps the last letters of the text over a reload`, async ({ her }) => {
    await her.start(DUEL);
    await her.click("[role=tab]", "Text");
    await her.click(".cm-line", "her foe");
    await her.type("End", "s");

    await her.reload();
    expect(await her.text()).toBe(DUEL.replace("her foe", "her foes"));
  });

  test(`${name} carries work to another copy of the page, by a file, a page and a link`, async ({
    her,
    terminal,
  }) => {
    await her.start(DUEL);
    await her.select(field("b/skill"));
    await her.type("4", "Tab");
    const text = await her.text();

    const all = await her.download("Open", "Save all as one file");
    writeFileSync(terminal.path("saved.html"), await her.download("Share", "Save the page"));
    await her.click('button[aria-label="Share"]');
    await her.find("dialog button:enabled", "Copy link");
    const link = await her.run(() => document.querySelector<HTMLInputElement>("dialog input")?.value ?? "");

    copyFileSync(PAGE, terminal.path("moved.html"));
    await her.open(terminal.path("moved.html"));
    if (name === "Firefox") await her.find(".file", "bar-brawl.toml");
    await her.drop("all-my-work.fracas", all);
    await her.click("dialog .shelf button", "duel.toml");
    await her.type("Escape");
    await her.find(".file", "duel.toml");
    await her.click('[aria-label="Undo"]:enabled');
    expect(await her.text()).toBe(DUEL);

    await her.open(terminal.path("saved.html"));
    expect(await her.text()).toBe(text);
    await her.open(PAGE, new URL(link).hash);
    expect(await her.text()).toBe(text);
  });
}
