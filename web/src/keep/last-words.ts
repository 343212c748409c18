// A page that is closing cannot wait for the shelf. What has not reached that yet goes where it can be put at once.

import type { Setup } from "../core/types";
import type { Work } from "../state/work";

interface LastWords extends Pick<Work, "drafts" | "changedAt">, Pick<Setup, "options"> {
  text: string;
}

/** Nothing, where the browser keeps nothing. The shelf has said so by then. */
function atOnce<T>(place: string, deed: (key: string) => T): T | undefined {
  try {
    return deed(`fracas ${place}`);
  } catch {
    return undefined;
  }
}

export function leaveLastWords({ setup, drafts, changedAt }: Work, place: string): void {
  const words: LastWords = { text: setup.scenario.text, options: setup.options, drafts, changedAt };
  atOnce(place, (key) => localStorage.setItem(key, JSON.stringify(words)));
}

export function clearLastWords(place: string): void {
  atOnce(place, (key) => localStorage.removeItem(key));
}

export function withLastWords(own: Work, place: string): Work {
  const words = atOnce(place, (key) => JSON.parse(localStorage.getItem(key) ?? "null") as LastWords | null);
  if (!words || words.changedAt < own.changedAt) return own;

  const { text, options, drafts, changedAt } = words;
  if (changedAt === own.changedAt) return { ...own, drafts };

  const setup = { ...own.setup, options, scenario: { ...own.setup.scenario, text } };
  return { ...own, setup, past: [...own.past, own.setup], future: [], drafts, changedAt };
}
