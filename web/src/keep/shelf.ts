// Every piece of work that was open in this browser, each with its name, files, baseline and history.

import { createStore, del, entries, get, type UseStore } from "idb-keyval";
import { consult } from "../core/pool";
import type { Setup } from "../core/types";
import { catalogue } from "../state/catalogue";
import { nameOf, type Work } from "../state/work";
import { packHistory, unpackHistory } from "./history";
import { withLastWords } from "./last-words";

/** The first release stored only `json` and `savedAt`. */
export interface Stored extends Pick<Work, "filedAt" | "origin" | "pages"> {
  /** Of its set-up. */
  json: string;
  /** When it was last changed. */
  savedAt: number;
  history?: string;
  drafts?: Work["drafts"];
}

export interface Shelved extends Stored {
  id: string;
}

/** Where a piece of work is stored, and the state that this tab last read or wrote there. */
export type Place = Pick<Shelved, "id" | "savedAt">;

let store: UseStore | undefined;
export const shelf = (): UseStore => (store ??= createStore("fracas", "works"));

/** By the id that a piece of work has in this tab, which stays the same if it has to move. */
export const places = new Map<string, Place>();

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** The latest first. It is empty where the browser keeps nothing. */
export async function shelved(): Promise<Shelved[]> {
  try {
    const all = await entries<string, Stored>(shelf());
    return all.map(([id, stored]) => ({ ...stored, id })).sort((one, other) => other.savedAt - one.savedAt);
  } catch {
    return [];
  }
}

export async function shelvedAt(id: string): Promise<Shelved | undefined> {
  const stored = await get<Stored>(id, shelf());
  return stored && { ...stored, id };
}

export function setupOf({ json }: Stored): Setup {
  return JSON.parse(json) as Setup;
}

/** An example that was only looked at is not her work. */
function isHers(stored: Stored): boolean {
  const { scenario, baseline, run } = setupOf(stored);
  const examples = [
    ...catalogue.gallery.map((it) => it.scenario),
    catalogue.example.scenario,
    catalogue.template,
  ];

  const isExample = examples.some((example) => example.text === scenario.text) && scenario.files.length === 0;
  return !isExample || Boolean(baseline ?? run) || (stored.filedAt ?? stored.savedAt) !== stored.savedAt;
}

export async function herWork(): Promise<Shelved[]> {
  return (await shelved()).filter(isHers);
}

/** The set-up, under a name that no other piece of her work has. */
export async function withFreeName(setup: Setup, ownPlace?: string): Promise<Setup> {
  const others = (await herWork()).filter(({ id }) => id !== ownPlace);
  const taken = others.map((stored) => nameOf(setupOf(stored)));

  let name = nameOf(setup);
  for (let number = 2; taken.includes(name); number++) name = `${name.replace(/ \(\d+\)$/, "")} (${number})`;
  return name === nameOf(setup) ? setup : { ...setup, name };
}

export function asStored(own: Work): Stored {
  const { setup, changedAt, drafts, filedAt, origin, pages } = own;
  return {
    json: JSON.stringify(setup),
    savedAt: changedAt,
    history: packHistory(own),
    drafts,
    filedAt,
    origin,
    pages,
  };
}

export async function takeDown(stored: Shelved): Promise<Work> {
  const { id, json, savedAt, history, drafts = {}, filedAt, origin, pages } = stored;
  const setup = await consult((library) => library.readSetup(json));
  const own = {
    id: newId(),
    setup,
    ...unpackHistory(history),
    drafts,
    changedAt: savedAt,
    filedAt,
    origin,
    pages,
  };

  places.set(own.id, { id, savedAt });
  return withLastWords(own, id);
}

/** The piece of work that has just this set-up, whatever it is called and whichever question it asks. */
export async function alike(setup: Setup): Promise<Shelved | undefined> {
  const gist = ({ scenario: { name, text, files, roster }, options, baseline, run }: Setup): string =>
    JSON.stringify([name, text, files, roster, options, baseline, run]);

  const sought = gist(setup);
  return (await shelved()).find((stored) => gist(setupOf(stored)) === sought);
}

/** A set-up that is on the shelf already does not get a second place there. */
export async function asWork(setup: Setup, changedAt = Date.now()): Promise<Work> {
  const same = await alike(setup);
  if (same) {
    const own = await takeDown(same);
    return { ...own, setup: { ...own.setup, question: setup.question } };
  }

  const named = await withFreeName(setup);
  return { id: newId(), setup: named, past: [], future: [], drafts: {}, changedAt, filedAt: changedAt };
}

export function forget({ id }: Shelved): Promise<void> {
  return del(id, shelf());
}
