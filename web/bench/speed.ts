// `npm run bench [ROUNDS [COMMIT]]` times the page in Chromium, in turn with the command line and that commit's page.

import { chromium, type Browser, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromiumOptions, FRACAS, PAGE, ROOT } from "../tests/programs";

const ROUNDS = Number(process.argv[2] ?? 5);
const COMMIT = process.argv[3];
const CASES = ["kb3-quick-brawl", "kb3-pools-brawl", "ct-book-rifles", "ct-round-melee", "ct-round-pistols"];
/** A page's run has as many fights as the command line's core does in this time. */
const NATIVE_SECONDS = 1;
const DONE = ".status[data-phase=done]";
const ODDS = ".sheet[data-stale=false]";

function median(figures: number[]): number {
  return figures.toSorted((one, other) => one - other)[figures.length >> 1] ?? NaN;
}

/** Fights a second, with AVX2. */
function nativeRate(file: string, threads: number): number {
  const flags = [`--threads=${threads}`, "--simd=avx2", "--runs=5", "--no-files", "--format=json"];
  const table = execFileSync(FRACAS, ["bench", file, ...flags], { encoding: "utf8", stdio: "pipe" });
  return (JSON.parse(table) as { fights_per_second: number }[]).at(-1)?.fights_per_second ?? NaN;
}

async function open(browser: Browser, file: string, workers?: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  if (workers)
    await page.addInitScript(
      `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${workers} })`,
    );

  await page.goto(pathToFileURL(file).href);
  return page;
}

/** Milliseconds from running `deed` in the page until a frame in which `selector` has come back. */
function time(page: Page, deed: string, selector: string): Promise<number> {
  return page.evaluate(`(async () => {
    const change = () => new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(document.body, { subtree: true, attributes: true, childList: true });
    });
    const isThere = () => document.querySelector(${JSON.stringify(selector)});
    const began = performance.now();

    ${deed};
    while (isThere()) await change();
    while (!isThere()) await change();
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
  })()`);
}

/** Watch a fight has no rough answers first, and nearly all of its time goes into the run that it picks from. */
async function pageRate(page: Page, file: string, fights: number, seed: number): Promise<number> {
  const own = readFileSync(file, "utf8").replace(/^(fights|seed) = .*/gm, "");
  const text = `fights = ${fights}\nseed = ${seed}\n${own}`;
  const setup = JSON.stringify({ format: 1, scenario: { name: "bench.toml", text }, question: "replay" });

  const deed = `location.hash = "v1.${deflateSync(setup).toString("base64url")}"`;
  return (1000 * fights) / (await time(page, deed, DONE));
}

/** Prints the median of each figure over the rounds. */
async function measure(
  what: string,
  round: (seed: number) => Promise<Record<string, number>>,
): Promise<void> {
  const rounds: Record<string, number>[] = [];
  for (let seed = 0; seed < ROUNDS; seed++) rounds.push(await round(seed));

  const show = (name: string): string => `${name} ${median(rounds.map((it) => it[name] ?? NaN)).toFixed(2)}`;
  console.log(
    `${what}: ${Object.keys(rounds[0] ?? {})
      .map(show)
      .join(", ")}`,
  );
}

async function fighting(browser: Browser, earlierFile?: string): Promise<void> {
  const one = await open(browser, PAGE, 1);
  const two = await open(browser, PAGE, 2);
  const earlier = earlierFile ? await open(browser, earlierFile, 1) : undefined;
  for (const page of [one, two, earlier]) await page?.locator(DONE).waitFor();

  for (const name of CASES) {
    const file = join(ROOT, "tests", "all", "reference", `${name}.toml`);

    await measure(name, async (seed) => {
      const native = nativeRate(file, 1);
      const rate = (page: Page): Promise<number> =>
        pageRate(page, file, Math.round(native * NATIVE_SECONDS), seed);
      const alone = await rate(one);

      return {
        "millions a second in one worker": alone / 1e6,
        ...(earlier && { "over the earlier page": alone / (await rate(earlier)) }),
        "over AVX2": alone / native,
        "two workers over one": (await rate(two)) / alone,
      };
    });
  }
}

interface Waits {
  opening: number;
  change: number;
}

/** Milliseconds until the first odds. */
async function waits(browser: Browser, file: string): Promise<Waits> {
  const page = await open(browser, file);
  await page.evaluate(
    `(async () => { while (!document.querySelector("${ODDS}")) await new Promise(requestAnimationFrame) })()`,
  );
  const opening = await page.evaluate<number>("performance.now()");

  // Each comes while the last one is still being sharpened.
  const changes = [];
  for (const score of ["STR", "DEX", "END", "Skill"]) {
    await page.waitForTimeout(700);
    changes.push(await time(page, `document.querySelector('[aria-label="Raise ${score}"]').click()`, ODDS));
  }

  await page.close();
  return { opening, change: median(changes) };
}

async function waiting(browser: Browser, earlierFile?: string): Promise<void> {
  await measure("first odds", async () => {
    const ours = await waits(browser, PAGE);
    const theirs = earlierFile ? await waits(browser, earlierFile) : undefined;

    return {
      "ms after opening": ours.opening,
      "ms after a change": ours.change,
      ...(theirs && {
        "opening over the earlier page": ours.opening / theirs.opening,
        "a change over the earlier page": ours.change / theirs.change,
      }),
    };
  });
}

const folder = mkdtempSync(join(tmpdir(), "fracas-"));
const earlierFile = COMMIT && join(folder, "earlier.html");
if (earlierFile)
  writeFileSync(
    earlierFile,
    execFileSync("git", ["show", `${COMMIT}:web/fracas.html`], { maxBuffer: 1 << 26 }),
  );

const browser = await chromium.launch(chromiumOptions());
await waiting(browser, earlierFile);
await fighting(browser, earlierFile);
await browser.close();
rmSync(folder, { recursive: true });
