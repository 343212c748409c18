// The workbench as a user handles it in any of the browsers: by the pointer, and key by key.

import { expect } from "@playwright/test";
import { pathToFileURL } from "node:url";
import type { Browser, Point } from "./browsers";
import { PAGE } from "./programs";

/** In milliseconds. */
const QUICKLY = { intervals: [20, 50, 100] };

/** Downloads are caught within the page, since each browser has its own way to store them. */
function catchDownloads(): void {
  const create = URL.createObjectURL.bind(URL);

  URL.createObjectURL = (blob) => {
    Object.assign(window, { lastDownload: blob });
    return create(blob);
  };
  HTMLAnchorElement.prototype.click = () => undefined;
}

export function field(path: string): string {
  return `[id="/${path}/"]`;
}

export class Visitor {
  constructor(readonly browser: Browser) {}

  run<T, Given extends unknown[]>(deed: (...given: Given) => T, ...given: Given): Promise<Awaited<T>> {
    return this.browser.evaluate(`(${String(deed)})(...${JSON.stringify(given)})`) as Promise<Awaited<T>>;
  }

  async open(file = PAGE, fragment = ""): Promise<void> {
    await this.browser.go(pathToFileURL(file).href + fragment);
    await this.arrive();
  }

  async reload(): Promise<void> {
    await this.browser.reload();
    await this.arrive();
  }

  private async arrive(): Promise<void> {
    await this.find(".status");
    await this.run(catchDownloads);
  }

  /** Waits for an element, and gives its middle. */
  async find(selector: string, words = "", place = 0): Promise<Point> {
    const look = (selector: string, words: string, place: number): Point | null => {
      const found = [...document.querySelectorAll(selector)].filter((it) => it.textContent.includes(words))[
        place
      ];
      found?.scrollIntoView({ block: "center" });

      const box = found?.getBoundingClientRect();
      return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
    };

    let middle = { x: NaN, y: NaN };
    const x = async (): Promise<number> =>
      (middle = (await this.run(look, selector, words, place)) ?? middle).x;
    await expect.poll(x, { ...QUICKLY, message: `${selector} ${words}` }).not.toBeNaN();
    return middle;
  }

  async click(selector: string, words = "", place = 0): Promise<void> {
    await this.browser.click(await this.find(selector, words, place));
  }

  async type(...keys: string[]): Promise<void> {
    for (const key of keys) await this.browser.press(key);
  }

  /** Clicks into a field, and selects what is there. */
  async select(selector: string): Promise<void> {
    await this.click(selector);
    await this.run(() => (document.activeElement as HTMLInputElement).select());
  }

  async settled(): Promise<void> {
    await this.find(".status:not([data-phase=working])");
  }

  /** What each field of the open form shows, by its id. */
  values(): Promise<Record<string, string>> {
    return this.run(() => {
      const fields = [...document.querySelectorAll<HTMLInputElement>("#form :is(input, select)[id]")];
      return Object.fromEntries(fields.map(({ id, value }) => [id, value]));
    });
  }

  async drop(name: string, text: string): Promise<void> {
    const drop = (name: string, text: string): void => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    await this.run(drop, name, text);
  }

  async start(text: string): Promise<void> {
    await this.open();
    await this.drop("duel.toml", text);
    await this.find(".file", "duel.toml");
    await this.settled();
    await this.click('[aria-label="Dismiss"]');
  }

  async download(dialog: string, button: string): Promise<string> {
    await this.run(() => void Object.assign(window, { lastDownload: undefined }));
    await this.click(`button[aria-label="${dialog}"]`);
    await this.click("dialog button", button);

    const read = (): Promise<string> | string =>
      (window as { lastDownload?: Blob }).lastDownload?.text() ?? "";
    await expect.poll(() => this.run(read), QUICKLY).not.toBe("");
    await this.click('dialog [aria-label="Close"]');
    return this.run(read);
  }

  async text(): Promise<string> {
    await this.settled();
    return this.download("Download", ".toml");
  }
}
