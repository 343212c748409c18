// What one tab knows of the others.

import { PAGE_MARK } from "./page";

const news = new BroadcastChannel("fracas");
/** A page from a plain http host has none. */
const locks = navigator.locks as LockManager | undefined;

let held: { place: string; release?: () => void } | undefined;

/** What a tab keeps over a reload. */
interface Bookmark {
  id: string;
  page: number;
}

/** The place of what this tab had open before it was reloaded, unless its file has been written again since. */
export function placeBeforeReload(): string | undefined {
  const { id, page } = (history.state ?? {}) as Partial<Bookmark>;
  return page === PAGE_MARK ? id : undefined;
}

/** This tab has the work at `place` open. */
export function hold(place: string): void {
  // Browsers limit how often this is done.
  const bookmark: Bookmark = { id: place, page: PAGE_MARK };
  if (placeBeforeReload() !== place) history.replaceState(bookmark, "");

  if (held?.place === place) return;
  held?.release?.();

  const own: typeof held = (held = { place });
  const released = new Promise<void>((resolve) => (own.release = resolve));
  locks?.request(place, { mode: "shared" }, () => released).catch(() => undefined);
}

export function isOpenHere(place: string): boolean {
  return held?.place === place;
}

/** In any tab. */
export async function openPlaces(): Promise<string[]> {
  const state = await locks?.query().catch(() => undefined);
  return (state?.held ?? []).map((lock) => lock.name ?? "");
}

export function tellOtherTabs(): void {
  news.postMessage("changed");
}

export function whenShelfMayHaveChanged(hear: () => void): void {
  news.addEventListener("message", hear);
  addEventListener("focus", hear);
}
