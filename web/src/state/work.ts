// The piece of work that is open: its set-up, the way back through its changes, and what is half typed.

import { computed, signal } from "@preact/signals";
import type { Bundle, Change, Message, Setup, Value } from "../core/types";

/** What is in a field, for as long as the scenario does not say the same. */
export interface Typed {
  shown: Value;
  /** What it does to the scenario. A name or a stat block does nothing until its button is pressed. */
  change?: Change;
  /** Why it was not taken. */
  refusal?: Message[];
  /** The scenario's text before she began on it, and as it has left that. */
  texts?: { before: string; after: string };
}

export interface Work {
  id: string;
  setup: Setup;
  past: Setup[];
  future: Setup[];
  /** By the id of their field. */
  drafts: Record<string, Typed>;
  changedAt: number;
  /** What `changedAt` was when it last went into a file or came from one. */
  filedAt?: number;
  /** The marks of the saved page that it began in, and of those that were saved from it. */
  origin?: number;
  pages?: number[];
}

const MOST_STEPS = 200;
/** Of all the texts in one history, which is stored at every change. */
const MOST_LETTERS = 4_000_000;
/** In milliseconds: changes to one field that come this close together are undone together. */
const ONE_BREATH = 1000;

/** It is set before anything is drawn. */
export const work = signal<Work>(undefined as never);
export const setup = computed(() => work.value.setup);
export const scenario = computed(() => setup.value.scenario);
export const drafts = computed(() => work.value.drafts);

/** Changes that are on their way to the set-up. */
export const pending = signal(0);

const isHolding = computed(() => Object.values(drafts.value).some((draft) => draft.refusal));
export const canUndo = computed(() => work.value.past.length > 0 || isHolding.value);
export const canRedo = computed(() => work.value.future.length > 0);

let lastChange: { field?: string; at: number } = { at: 0 };
let queue: Promise<unknown> = Promise.resolve();

export function nameOf({ name, scenario }: Setup): string {
  return name ?? scenario.name;
}

/** Does `deed` after all that were begun before it, since each builds on the last one's set-up. */
export function inTurn<T>(deed: () => T | Promise<T>): Promise<T> {
  pending.value++;
  const done = queue.then(deed).finally(() => pending.value--);
  queue = done.catch(() => undefined);
  return done;
}

export function updateWork(changes: Partial<Work>): void {
  work.value = { ...work.value, ...changes };
}

function moveTo(setup: Setup, past: Setup[], future: Setup[] = []): void {
  updateWork({ setup, past, future, changedAt: Math.max(Date.now(), work.value.changedAt + 1) });
}

function withLatest(past: Setup[], latest: Setup): Setup[] {
  const most = Math.min(MOST_STEPS, Math.ceil(MOST_LETTERS / (latest.scenario.text.length + 1)));
  return [...past, latest].slice(-most);
}

export function changeSetup(changes: Partial<Setup>, field?: string): void {
  const isSameBreath = field && field === lastChange.field && performance.now() - lastChange.at < ONE_BREATH;
  lastChange = { field, at: performance.now() };

  const { past } = work.value;
  moveTo({ ...setup.value, ...changes }, isSameBreath ? past : withLatest(past, setup.value));
}

export function changeScenario(changes: Partial<Bundle>, field?: string): void {
  changeSetup({ scenario: { ...scenario.value, ...changes }, run: undefined }, field);
}

/** Puts another text in place of the last change's, so that one undo takes back both. */
export function amendText(text: string): void {
  const { past } = work.value;
  const isTakenBack = past.at(-1)?.scenario.text === text;

  moveTo({ ...setup.value, scenario: { ...scenario.value, text } }, isTakenBack ? past.slice(0, -1) : past);
}

export function putDraft(id: string, draft: Typed | undefined): void {
  const others = Object.entries(drafts.value).filter(([other]) => other !== id);
  updateWork({ drafts: Object.fromEntries(draft ? [...others, [id, draft]] : others) });
}

/** For when the values `within` this id may have moved, and what was typed for one must not land on another. */
export function dropDrafts(within = ""): void {
  const kept = Object.entries(drafts.value).filter(([id, { change }]) => !change || !id.startsWith(within));
  if (kept.length < Object.keys(drafts.value).length) updateWork({ drafts: Object.fromEntries(kept) });
}

export function replaceScenario(changes: Partial<Bundle>, field?: string): void {
  dropDrafts();
  changeScenario(changes, field);
}

/** A look at another question is nothing to undo. */
export function chooseQuestion(question: string): void {
  if (setup.value.run) changeSetup({ question, run: undefined });
  else updateWork({ setup: { ...setup.value, question } });
}

export function openWork(next: Work): void {
  lastChange = { at: 0 };
  work.value = next;
}

export function markAsFiled(): void {
  updateWork({ filedAt: work.value.changedAt });
}

function travel(there: Setup | undefined, past: Setup[], future: Setup[]): void {
  lastChange = { at: 0 };
  dropDrafts();
  if (there) moveTo(there, past, future);
}

/** What was typed and not taken goes first. */
export function undo(): void {
  void inTurn(() => {
    const { past, future } = work.value;
    travel(isHolding.value ? undefined : past.at(-1), past.slice(0, -1), [...future, setup.value]);
  });
}

export function redo(): void {
  void inTurn(() => {
    const { past, future } = work.value;
    if (future.length > 0) travel(future.at(-1), [...past, setup.value], future.slice(0, -1));
  });
}
