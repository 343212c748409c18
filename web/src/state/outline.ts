// The scenario as the forms show it. Its text is the one truth: a form changes that, and this follows.

import { batch, effect, signal } from "@preact/signals";
import { consult } from "../core/pool";
import type { Bundle, Outline, Value } from "../core/types";
import { scenario, work } from "./work";

const EMPTY: Outline = {
  scenario: { entries: [] },
  methods: [],
  weapons: [],
  armors: [],
  qualities: [],
  strategies: [],
  tactics: [],
  counters: [],
  paid: [],
  roster: [],
  varied: [],
};

export const outline = signal(EMPTY);
/** The piece of work that it is of, which for a moment may not be the open one. */
export const outlinedWork = signal("");
/** Why there is nothing for a form to show. */
export const obstacle = signal<"unreadable" | "too large" | undefined>(undefined);

/** In fields. More would hold up the page at every keystroke. */
const MOST_FIELDS = 3000;
/** Those that a table shows though they are not set. */
const FIELDS_OF_A_CARD = 5;

function countFields(value: Value): number {
  if (typeof value === "string") return 1;

  const within = Array.isArray(value) ? value : value.entries.map((cell) => cell.value);
  return within.reduce((sum, inner) => sum + countFields(inner), FIELDS_OF_A_CARD);
}

let outlined: Promise<void> = Promise.resolve();

async function read(bundle: Bundle, id: string, signal: AbortSignal): Promise<void> {
  const next = await consult((library) => library.outline(bundle), signal).catch(() => undefined);
  if (signal.aborted) return;

  batch(() => {
    const isTooLarge = next && countFields(next.scenario) > MOST_FIELDS;
    outlinedWork.value = id;
    outline.value = next && !isTooLarge ? next : EMPTY;
    obstacle.value = isTooLarge ? "too large" : next ? undefined : "unreadable";
  });
}

/** It resolves when there is a first outline. */
export function followOutline(): Promise<void> {
  effect(() => {
    const interest = new AbortController();
    outlined = read(scenario.value, work.peek().id, interest.signal);
    return () => interest.abort();
  });
  return outlined;
}

/** It resolves when the forms show the scenario as it is now. */
export function formsInStep(): Promise<void> {
  return outlined;
}
