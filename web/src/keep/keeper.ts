// Puts the open work on the shelf at every change, and never over what another tab has put there.

import { effect } from "@preact/signals";
import { update } from "idb-keyval";
import { Refusal } from "../core/refusal";
import { caution, complain, tell } from "../state/notices";
import { nameOf, updateWork, work, type Work } from "../state/work";
import { clearLastWords, leaveLastWords } from "./last-words";
import { openShelved } from "./open";
import { asStored, newId, places, shelf, shelvedAt, withFreeName, type Place, type Stored } from "./shelf";
import { hold, tellOtherTabs, whenShelfMayHaveChanged } from "./tabs";

/** The last state of each piece of work that is not stored yet. */
const unsaved = new Map<string, Work>();
let saving = Promise.resolve();
let hasComplained = false;
let hasAskedToKeep = false;
/** The other tab's change that she was last told of. */
let toldOf = 0;

function placeOf(own: Work): Place {
  return places.get(own.id) ?? { id: own.id, savedAt: own.changedAt };
}

/** Both tabs have changed it, so this one's becomes a piece of work of its own. */
async function branchOff(own: Work): Promise<void> {
  const { name } = await withFreeName(own.setup);
  const renamed = (it: Work): Work => ({ ...it, setup: { ...it.setup, name }, origin: undefined, pages: [] });

  places.set(own.id, { id: newId(), savedAt: own.changedAt });
  unsaved.set(own.id, renamed(unsaved.get(own.id) ?? own));
  if (work.value.id === own.id) updateWork(renamed(work.value));
  tell(`Another tab has changed it too, so this one is kept apart, as ${nameOf(renamed(own).setup)}.`);
}

async function save(own: Work): Promise<void> {
  const { id, savedAt } = placeOf(own);
  const outcome = { isOvertaken: false };

  const replace = (stored?: Stored): Stored => {
    outcome.isOvertaken = stored !== undefined && stored.savedAt !== savedAt;
    return stored && outcome.isOvertaken ? stored : asStored(own);
  };
  await update(id, replace, shelf());

  if (outcome.isOvertaken && own.changedAt !== savedAt) return branchOff(own);
  if (unsaved.get(own.id) === own) unsaved.delete(own.id);
  if (outcome.isOvertaken) return;

  places.set(own.id, { id, savedAt: own.changedAt });
  if (!unsaved.has(own.id)) clearLastWords(id);
  if (own.changedAt !== savedAt) tellOtherTabs();
}

async function saveAll(): Promise<void> {
  while (unsaved.size > 0) {
    for (const own of [...unsaved.values()]) await save(own);
  }
}

function complainOnce(error: unknown): void {
  const why = Refusal.of(`the browser will not store it (${String(error)})`, "Use Share to save the page");
  if (!hasComplained) complain("Your work will not survive a reload.", why);
  hasComplained = true;
}

/** Some browsers ask her, so it waits until there is something to lose. */
function askToKeep({ changedAt, filedAt }: Work): void {
  if (hasAskedToKeep || changedAt === filedAt) return;

  hasAskedToKeep = true;
  (navigator.storage as Partial<StorageManager> | undefined)?.persist?.().catch(() => undefined);
}

function keep(own: Work): void {
  unsaved.set(own.id, own);
  hold(placeOf(own).id);
  askToKeep(own);
  saving = saving.then(saveAll).catch(complainOnce);
}

async function lookAtShelf(): Promise<void> {
  const stored = await shelvedAt(placeOf(work.value).id);
  if (!stored) {
    keep(work.value);
    return;
  }
  if ([placeOf(work.value).savedAt, work.value.changedAt, toldOf].includes(stored.savedAt)) return;

  toldOf = stored.savedAt;
  const offer = { label: "Show the newest", take: () => openShelved(stored.id) };
  caution("Another tab has changed this piece of work, so what you see here is older.", [], offer);
}

export function keepWork(): void {
  effect(() => keep(work.value));
  whenShelfMayHaveChanged(() => void (saving = saving.then(lookAtShelf).catch(complainOnce)));

  const leave = (): void => unsaved.forEach((own) => leaveLastWords(own, placeOf(own).id));
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", leave);
}

/** It resolves when all changes so far are on the shelf. */
export function allKept(): Promise<void> {
  return saving;
}
