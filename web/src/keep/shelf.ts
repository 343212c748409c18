// Every piece of work that was open in this browser. Each is stored as the JSON of its set-up.

import { effect } from "@preact/signals";
import { createStore, del, entries, get, update, type UseStore } from "idb-keyval";
import { consult } from "../core/pool";
import { Refusal } from "../core/refusal";
import type { Setup } from "../core/types";
import { complain } from "../state/notices";
import { work, type Work } from "../state/work";
import { PAGE_MARK } from "./page";

interface Stored {
  json: string;
  savedAt: number;
}

export interface Shelved extends Stored {
  id: string;
}

interface Seen {
  /** Where it is stored. That is not its own id, once another tab has changed it. */
  id: string;
  json: string;
}

let store: UseStore | undefined;
const shelf = (): UseStore => (store ??= createStore("fracas", "works"));

/** For each piece of work, what this tab last read or wrote. */
const seen = new Map<string, Seen>();

function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join();
}

/** The latest first. It is empty where the browser keeps nothing. */
export async function shelved(): Promise<Shelved[]> {
  try {
    const all = await entries<string, Stored>(shelf());
    return all.map(([id, stored]) => ({ id, ...stored })).sort((one, other) => other.savedAt - one.savedAt);
  } catch {
    return [];
  }
}

export async function takeDown({ id, json }: Shelved): Promise<Work> {
  const setup = await consult((library) => library.readSetup(json));
  const own = { id: newId(), setup };

  seen.set(own.id, { id, json });
  return own;
}

/** What a tab keeps over a reload. */
interface Bookmark {
  id: string;
  page: number;
}

/** What this tab had open before it was reloaded, unless its file has been written again since. */
export async function beforeReload(): Promise<Shelved | undefined> {
  const { id, page } = (history.state ?? {}) as Partial<Bookmark>;
  if (id === undefined || page !== PAGE_MARK) return undefined;

  const stored = await get<Stored>(id, shelf());
  return stored && { id, ...stored };
}

/** A set-up that is on the shelf already, just as it is, does not get a second place there. */
export async function asWork(setup: Setup): Promise<Work> {
  const json = JSON.stringify(setup);
  const same = (await shelved()).find((stored) => stored.json === json);
  const own = { id: newId(), setup };

  if (same) seen.set(own.id, same);
  return own;
}

export function isOpen({ id }: Shelved): boolean {
  return seen.get(work.value.id)?.id === id;
}

export function forget({ id }: Shelved): Promise<void> {
  return del(id, shelf());
}

async function save(own: Work): Promise<void> {
  const json = JSON.stringify(own.setup);
  const { id, json: last } = seen.get(own.id) ?? { id: own.id, json };
  const outcome = { isOvertaken: false };

  const replace = (stored?: Stored): Stored => {
    outcome.isOvertaken = stored !== undefined && stored.json !== last;
    return stored && outcome.isOvertaken ? stored : { json, savedAt: Date.now() };
  };
  await update(id, replace, shelf());

  seen.set(own.id, { id: outcome.isOvertaken ? newId() : id, json });
  if (outcome.isOvertaken) return save(own);

  // Browsers limit how often this is done.
  const bookmark: Bookmark = { id, page: PAGE_MARK };
  if (JSON.stringify(history.state) !== JSON.stringify(bookmark)) history.replaceState(bookmark, "");
}

export function keepWork(): void {
  /** The last state of each piece of work that is not stored yet. */
  const unsaved = new Map<string, Work>();
  let saving = Promise.resolve();
  let hasComplained = false;

  const saveAll = async (): Promise<void> => {
    for (const [id, own] of unsaved) {
      unsaved.delete(id);
      await save(own);
    }
  };

  const complainOnce = (error: unknown): void => {
    const why = Refusal.of(`the browser will not store it (${String(error)})`, "Use Share to save the page");
    if (!hasComplained) complain("Your work will not survive a reload.", why);
    hasComplained = true;
  };

  effect(() => {
    unsaved.set(work.value.id, work.value);
    saving = saving.then(saveAll).catch(complainOnce);
  });
}
