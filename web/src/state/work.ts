// The set-up that is open, and the way back through its changes.

import { batch, computed, signal } from "@preact/signals";
import type { Bundle, Setup } from "../core/types";

export interface Work {
  /** Its place on the shelf. */
  id: string;
  setup: Setup;
}

const MOST_STEPS = 500;
/** In milliseconds: changes to one field that come this close together are undone together. */
const ONE_BREATH = 1000;

/** It is set before anything is drawn. */
export const work = signal<Work>(undefined as never);
export const setup = computed(() => work.value.setup);
export const scenario = computed(() => setup.value.scenario);

/** Changes that are on their way to the set-up. */
export const pending = signal(0);
/** It goes up whenever the set-up is replaced as a whole. What was being typed is then out of date. */
export const epoch = signal(0);

const past = signal<Work[]>([]);
const future = signal<Work[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

let lastChange: { field?: string; at: number } = { at: 0 };
let queue: Promise<unknown> = Promise.resolve();

/** Does `deed` after all that were begun before it, since each builds on the last one's set-up. */
export function inTurn<T>(deed: () => T | Promise<T>): Promise<T> {
  pending.value++;
  const done = queue.then(deed).finally(() => pending.value--);
  queue = done.catch(() => undefined);
  return done;
}

function step(next: Work, field?: string): void {
  const isSameBreath = field && field === lastChange.field && performance.now() - lastChange.at < ONE_BREATH;
  lastChange = { field, at: performance.now() };

  batch(() => {
    if (!isSameBreath) past.value = [...past.value.slice(-MOST_STEPS), work.value];
    future.value = [];
    work.value = next;
  });
}

export function changeSetup(changes: Partial<Setup>, field?: string): void {
  step({ ...work.value, setup: { ...setup.value, ...changes } }, field);
}

export function changeScenario(changes: Partial<Bundle>, field?: string): void {
  changeSetup({ scenario: { ...scenario.value, ...changes }, run: undefined }, field);
}

export function replaceScenario(next: Bundle): void {
  changeSetup({ scenario: next, run: undefined });
  epoch.value++;
}

/** A look at another question is nothing to undo. */
export function chooseQuestion(question: string): void {
  if (setup.value.run) changeSetup({ question, run: undefined });
  else work.value = { ...work.value, setup: { ...setup.value, question } };
}

export function openWork(next: Work): void {
  step(next);
  epoch.value++;
}

function travel(from: typeof past, to: typeof past): void {
  const there = from.value.at(-1);
  if (!there) return;

  lastChange = { at: 0 };
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, work.value];
    work.value = there;
    epoch.value++;
  });
}

export function undo(): void {
  void inTurn(() => travel(past, future));
}

export function redo(): void {
  void inTurn(() => travel(future, past));
}
