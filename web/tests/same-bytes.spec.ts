// The page gives what the command line gives. A page that was built from older sources fails here.

import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./programs";
import { test, type Terminal, type Workbench } from "./workbench";

const SCENARIOS = join(ROOT, "scenarios");

async function expectSameFiles(bench: Workbench, terminal: Terminal): Promise<void> {
  await bench.done();
  const files = unzipSync(await bench.download("All, as a zip"));

  expect(Object.keys(files).sort()).toEqual(
    readdirSync(terminal.path("here"))
      .filter((name) => !name.startsWith("."))
      .sort(),
  );
  for (const [name, bytes] of Object.entries(files)) {
    expect(readFileSync(terminal.path(`here/${name}`)).equals(bytes), name).toBe(true);
  }
}

for (const file of readdirSync(SCENARIOS)) {
  test(`the gallery's ${file} gives the command line's files`, async ({ bench, terminal }) => {
    const text = readFileSync(join(SCENARIOS, file), "utf8");
    writeFileSync(terminal.path(file), text);
    terminal.run("run", file, "--out", "here");

    await bench.open();
    await bench.button("Open").click();
    await bench.page
      .locator(".gallery strong")
      .getByText(/^title = "(.*)"/m.exec(text)?.[1] ?? "", { exact: true })
      .click();
    await expect(bench.page.locator(".file")).toHaveText(file);

    await bench.done();
    expect((await bench.download("summary.csv")).toString()).toBe(
      readFileSync(terminal.path("here/summary.csv"), "utf8"),
    );
    await expectSameFiles(bench, terminal);
  });
}

const POOLS = `method = "kb3-pools"
fights = "20k"
a = "Ana 9A8 Cutlass-2, jack"
b = "Bo 888 Sword-1"
house-rules.criticals = { damage-dice = "n if doubles" }
knobs = { "b.skill" = "0..4" }
expect = { that = "a_win", between = [0.3, 1] }
`;

const QUESTIONS = [
  { name: "Compare", command: "compare" },
  { name: "Rate gear", command: "rate" },
  { name: "Gear matrix", command: "matrix" },
  { name: "Worth", command: "worth" },
  { name: "Make it even", command: "worth --even b.skill", option: "Even", value: "b.skill" },
  { name: "Rulings", command: "rulings" },
  { name: "Strategies", command: "tournament" },
  { name: "Best play", command: "optimize --budget 2M", option: "Budget", value: "2M" },
  { name: "Tune", command: "tune" },
  { name: "Check", command: "check" },
  { name: "Build", command: "build --points 18", option: "Points", value: "18" },
  { name: "Watch a fight", command: "replay --pick typical" },
];

for (const { name, command, option, value } of QUESTIONS) {
  test(`${name} gives the files of fracas ${command}`, async ({ bench, terminal }) => {
    writeFileSync(terminal.path("duel.toml"), POOLS);
    terminal.run(...command.split(" ").toSpliced(1, 0, "duel.toml"), "--out", "here");

    await bench.start(POOLS);
    await bench.tab(name);
    if (option) {
      await bench.page.locator(".options summary").click();
      await bench.page.getByLabel(option, { exact: true }).fill(value);
    }
    await expectSameFiles(bench, terminal);
  });
}

test("exact odds are the command line's", async ({ bench, terminal }) => {
  const text = readFileSync(join(SCENARIOS, "rifles.toml"), "utf8");
  writeFileSync(terminal.path("duel.toml"), text);
  terminal.run("run", "duel.toml", "--exact", "--out", "here");

  await bench.start(text);
  await bench.page.locator(".options summary").click();
  await bench.page.getByLabel("Exact").check();
  await expectSameFiles(bench, terminal);
});

/** Its numbers need lanes of 16 bits, and its rounds have branches and loops. */
const WIDE = `method = "ct-round"
fights = "20k"
a = ["Ana 9A8 Cutlass-2, jack", "Cy 777 Revolver-1"]
b = "Bo BBB Sword-1, mesh"
house-rules.wide = { attack-dm = "1 if 1D * 200 > 900" }
`;

for (const [outcome, isRefused] of [
  ["started", false],
  ["refused", true],
] as const) {
  test(`the bytes are the same when a case's module is ${outcome}`, async ({ bench, page, terminal }) => {
    const watcher = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, parts) {
      if (${isRefused}) { postMessage({ module: "refused" }); throw new RangeError(); }
      const instance = new Instance(...parts);
      postMessage({ module: "started" });
      return instance;
    } });`;
    await page.addInitScript((watcher) => {
      const isScript = (options?: BlobPropertyBag): boolean => options?.type === "text/javascript";
      window.Blob = class extends Blob {
        constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
          super(isScript(options) ? [watcher, ...parts] : parts, options);
        }
      };

      const outcomes = new Set<string>();
      Object.assign(window, { outcomes });
      window.Worker = class extends Worker {
        constructor(script: string | URL) {
          super(script);
          this.addEventListener("message", ({ data }: MessageEvent<{ module?: string }>) => {
            if (data.module) outcomes.add(data.module);
          });
        }
      };
    }, watcher);

    writeFileSync(terminal.path("duel.toml"), WIDE);
    terminal.run("run", "duel.toml", "--out", "here");

    await bench.start(WIDE);
    await expectSameFiles(bench, terminal);
    expect(await page.evaluate("[...outcomes]")).toEqual([outcome]);
  });
}
