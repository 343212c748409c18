// `npm run bench [ROUNDS]` times the page in Chromium, in turn with the command line.

import { chromium, type Browser, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromiumOptions, FRACAS, PAGE, ROOT } from "../tests/programs";

const ROUNDS = Number(process.argv[2] ?? 5);
const CASES = ["kb3-quick-brawl", "kb3-pools-brawl", "ct-book-rifles", "ct-round-melee", "ct-round-pistols"];
/** A page's run has as many fights as the command line's core does in this time. */
const NATIVE_SECONDS = 1;

function median(figures: number[]): number {
  return figures.toSorted((one, other) => one - other)[figures.length >> 1] ?? NaN;
}

/** Fights a second, with AVX2. */
function nativeRate(file: string, threads: number): number {
  const flags = [`--threads=${threads}`, "--simd=avx2", "--runs=5", "--no-files", "--format=json"];
  const table = execFileSync(FRACAS, ["bench", file, ...flags], { encoding: "utf8", stdio: "pipe" });
  return (JSON.parse(table) as { fights_per_second: number }[]).at(-1)?.fights_per_second ?? NaN;
}

async function open(browser: Browser, workers?: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  if (workers)
    await page.addInitScript(
      `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${workers} })`,
    );

  await page.goto(pathToFileURL(PAGE).href);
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
  return (1000 * fights) / (await time(page, deed, ".status[data-phase=done]"));
}

async function fighting(browser: Browser): Promise<void> {
  const one = await open(browser, 1);
  const two = await open(browser, 2);
  for (const page of [one, two]) await page.locator(".status[data-phase=done]").waitFor();

  console.log(
    "case: millions a second in one worker, that over AVX2, two workers over one, two threads over one",
  );
  for (const name of CASES) {
    const file = join(ROOT, "tests", "all", "reference", `${name}.toml`);
    const rounds = [];

    for (let round = 0; round < ROUNDS; round++) {
      const native = nativeRate(file, 1);
      const fights = Math.round(native * NATIVE_SECONDS);
      const alone = await pageRate(one, file, fights, round);
      rounds.push({
        alone,
        ofNative: alone / native,
        gain: (await pageRate(two, file, fights, round)) / alone,
        nativeGain: nativeRate(file, 2) / native,
      });
    }

    const figures = [
      rounds.map((it) => it.alone / 1e6),
      rounds.map((it) => it.ofNative),
      rounds.map((it) => it.gain),
      rounds.map((it) => it.nativeGain),
    ];
    console.log(`${name}: ${figures.map((figure) => median(figure).toFixed(2)).join(", ")}`);
  }
  await Promise.all([one.close(), two.close()]);
}

async function waiting(browser: Browser): Promise<void> {
  const ODDS = ".sheet[data-stale=false]";
  const openings = [];
  const changes = [];

  for (let round = 0; round < ROUNDS; round++) {
    const page = await open(browser);
    await page.evaluate(
      `(async () => { while (!document.querySelector("${ODDS}")) await new Promise(requestAnimationFrame) })()`,
    );
    openings.push(await page.evaluate<number>("performance.now()"));

    // Each comes while the last one is still being sharpened.
    for (const score of ["STR", "DEX", "END", "Skill"]) {
      await page.waitForTimeout(700);
      changes.push(await time(page, `document.querySelector('[aria-label="Raise ${score}"]').click()`, ODDS));
    }
    await page.close();
  }

  const show = (times: number[]): string =>
    `${median(times).toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)}`;
  console.log(`first odds after opening: ${show(openings)}`);
  console.log(`first odds after a change: ${show(changes)}`);
}

const browser = await chromium.launch(chromiumOptions());
await waiting(browser);
await fighting(browser);
await browser.close();
