// The page and the programs that it is tried with. Each can be named in the environment.

import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const ROOT = join(import.meta.dirname, "..", "..");
export const PAGE = resolve(process.env.FRACAS_PAGE ?? join(ROOT, "web", "fracas.html"));
export const FRACAS = resolve(process.env.FRACAS ?? join(ROOT, "target", "release", "fracas"));

function onPath(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));

  const found = process.env[variable] ?? places.find(existsSync);
  if (!found) throw new Error(`install ${names.join(" or ")}, or give its path in ${variable}`);
  return found;
}

export function chromiumOptions(): { executablePath: string; args: string[] } {
  return {
    executablePath: onPath("CHROMIUM", ["chromium", "chromium-browser"]),
    args: ["--disable-background-networking", "--disable-component-update"],
  };
}

export function webKitDriver(): string {
  return onPath("WEBKIT_DRIVER", ["WebKitWebDriver"]);
}

export function firefoxOptions(): { executablePath: string } {
  return { executablePath: onPath("FIREFOX", ["firefox-esr", "firefox"]) };
}
