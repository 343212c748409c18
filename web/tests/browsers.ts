// Three browsers behind one small interface. Playwright drives only a Firefox and a WebKit of its own making.

import { chromium, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { createServer, type AddressInfo } from "node:net";
import { launch, type KeyInput } from "puppeteer-core";
import { chromiumOptions, firefoxOptions, webKitDriver } from "./programs";

export interface Point {
  x: number;
  y: number;
}

export interface Browser {
  go(address: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** The value of an expression, as JSON has it. */
  evaluate(expression: string): Promise<unknown>;
  click(point: Point): Promise<unknown>;
  /** A letter, or the name of one of the `KEYS`. */
  press(key: string): Promise<unknown>;
  close(): Promise<unknown>;
}

const SIZE = { width: 1360, height: 860 };
const PATIENCE = 120_000;
/** WebDriver's codes. */
const KEYS = new Map(Object.entries({ Backspace: "\ue003", Tab: "\ue004", End: "\ue010", Escape: "\ue00c" }));

async function startChromium(): Promise<Browser> {
  const browser = await chromium.launch(chromiumOptions());
  const page = await browser.newPage({ viewport: SIZE });

  return {
    go: (address) => page.goto(address),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: ({ x, y }) => page.mouse.click(x, y),
    press: (key) => page.keyboard.press(key),
    close: () => browser.close(),
  };
}

async function startFirefox(): Promise<Browser> {
  const browser = await launch({
    browser: "firefox",
    // Automation turns this off. As users have it, each file has a store of its own.
    extraPrefsFirefox: { "security.fileuri.strict_origin_policy": true },
    // Puppeteer sets a viewport by commands that some releases of Firefox ESR lack.
    defaultViewport: null,
    args: [`--width=${SIZE.width}`, `--height=${SIZE.height}`],
    timeout: PATIENCE,
    ...firefoxOptions(),
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);

  return {
    go: (address) => page.goto(address),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: ({ x, y }) => page.mouse.click(x, y),
    press: (key) => page.keyboard.press(key as KeyInput),
    // Asked to close, Firefox sometimes never does.
    close: () => Promise.resolve(browser.process()?.kill("SIGKILL")),
  };
}

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));

  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function startWebKit(): Promise<Browser> {
  const port = await freePort();
  const screen = ["--auto-servernum", "--server-args=-screen 0 1400x1000x24"];
  const driver = spawn("xvfb-run", [...screen, webKitDriver(), `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });

  const send = async (path: string, body?: object, method = body ? "POST" : "GET"): Promise<unknown> => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  };

  await expect(() => send("/status")).toPass({ timeout: PATIENCE });
  const { sessionId } = (await send("/session", { capabilities: {} })) as { sessionId: string };
  const post = (path: string, body: object): Promise<unknown> => send(`/session/${sessionId}/${path}`, body);
  const act = (type: string, actions: object[]): Promise<unknown> =>
    post("actions", { actions: [{ type, id: type, actions }] });
  await post("window/rect", SIZE);

  return {
    go: (url) => post("url", { url }),
    reload: () => post("refresh", {}),
    evaluate: (expression) => post("execute/sync", { script: `return ${expression}`, args: [] }),
    click: ({ x, y }) =>
      act("pointer", [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        ...["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 })),
      ]),
    press: (key) =>
      act(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS.get(key) ?? key })),
      ),
    close: () =>
      send(`/session/${sessionId}`, undefined, "DELETE").finally(() => process.kill(-Number(driver.pid))),
  };
}

export const BROWSERS = { Chromium: startChromium, Firefox: startFirefox, WebKit: startWebKit };
