// Which part of the page is in view.

import { signal } from "@preact/signals";

export const TABS = [
  { name: "Fight", keys: ["a", "b", "encounters"] },
  { name: "Rules", keys: ["house-rules", "qualities", "counters", "strategies", "tactics", "rules"] },
  { name: "Gear", keys: ["weapons", "armors", "weapons-file", "armor-file"] },
  { name: "Design", keys: ["vary", "variants", "expect", "knobs"] },
  { name: "Text", keys: [] },
] as const;

export type Tab = (typeof TABS)[number]["name"];

export const tab = signal<Tab>("Fight");
/** A narrow screen has room for one. */
export const pane = signal<"setup" | "answer">("answer");
export const dialog = signal<"open" | "share" | "download" | undefined>(undefined);

/** The tab that has a key of the scenario's top, unless that is among the first tab's plain fields. */
export function tabWith(key: unknown): Tab | undefined {
  return TABS.find(({ keys }) => keys.some((own) => own === key))?.name;
}
