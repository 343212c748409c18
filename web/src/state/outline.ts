// The scenario as the forms show it. Its text is the one truth: a form changes that, and this follows.

import { batch, effect, signal } from "@preact/signals";
import { consult } from "../core/hands";
import { messagesOf } from "../core/refusal";
import type { Bundle, Change, Message, Outline } from "../core/types";
import { changeScenario, inTurn, scenario } from "./work";

const EMPTY: Outline = {
  scenario: { entries: [] },
  methods: [],
  weapons: [],
  armors: [],
  qualities: [],
  strategies: [],
  roster: [],
};

export const outline = signal(EMPTY);
/** The text is not TOML, so there is nothing for a form to show. */
export const isUnreadable = signal(false);

let outlined: Promise<void> = Promise.resolve();

async function read(bundle: Bundle, signal: AbortSignal): Promise<void> {
  const next = await consult((library) => library.outline(bundle), signal).catch(() => undefined);
  if (signal.aborted) return;

  batch(() => {
    outline.value = next ?? EMPTY;
    isUnreadable.value = !next;
  });
}

/** It resolves when there is a first outline. */
export function followOutline(): Promise<void> {
  effect(() => {
    const interest = new AbortController();
    outlined = read(scenario.value, interest.signal);
    return () => interest.abort();
  });
  return outlined;
}

/** Gives the warnings, or the errors for which nothing was changed. By then the forms show the result. */
export function edit(changes: Change[], field?: string): Promise<Message[]> {
  const apply = async (): Promise<Message[]> => {
    const { text, warnings } = await consult((library) => library.change(scenario.value, changes));
    if (text !== scenario.value.text) changeScenario({ text }, field);

    await outlined;
    return warnings;
  };

  return inTurn(apply).catch(messagesOf);
}
