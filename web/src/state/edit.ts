// How a form changes the scenario. What is typed stays the field's own until the library takes it.

import { computed } from "@preact/signals";
import { consult } from "../core/pool";
import { messagesOf } from "../core/refusal";
import type { Bundle, Change, Message, Path, Value } from "../core/types";
import { formsInStep } from "./outline";
import { amendText, changeScenario, drafts, dropDrafts, inTurn, putDraft, scenario } from "./work";

/** A value that is no list is its own first member, so both have one id. */
export function idOf(path: Path): string {
  const steps = path.filter((step) => step !== 0).map((step) => encodeURIComponent(step));
  return ["", ...steps, ""].join("/");
}

function isFinished(change: Change): boolean {
  return change.change !== "type" || change.isFinished;
}

/** Why what she has left in some fields is not in the scenario. */
export const held = computed(() =>
  Object.values(drafts.value).flatMap(({ change, refusal = [] }): Message[] =>
    change && "path" in change && isFinished(change)
      ? refusal.map((message) => ({ ...message, path: change.path, stretch: null, source: null }))
      : [],
  ),
);

interface Outcome {
  text: string;
  messages: Message[];
}

function attemptOn(text: string, changes: Change[]): Promise<Outcome> {
  return consult((library) => library.change({ ...scenario.value, text }, changes)).then(
    (changed) => ({ text: changed.text, messages: changed.warnings }),
    (error: unknown) => ({ text, messages: messagesOf(error) }),
  );
}

/** Each keystroke starts again from the text before the first, so nothing is left of those on the way. */
async function enter(id: string): Promise<void> {
  const { change, texts } = drafts.value[id] ?? {};
  if (!change) return;

  const now = scenario.value.text;
  const before = texts?.after === now ? texts.before : now;
  const { text, messages } = await attemptOn(before, [change]);
  if (scenario.value.text !== now) return;

  if (text !== now && before !== now) amendText(text);
  else if (text !== now) changeScenario({ text });

  const refusal = messages.some((message) => message.isError) ? messages : undefined;
  const latest = drafts.value[id];
  if (latest) putDraft(id, { ...latest, refusal, texts: { before, after: text } });

  await formsInStep();
  if (isFinished(change) && !refusal && drafts.value[id]?.change === change) putDraft(id, undefined);
}

/** What was refused may be right after another change, such as a formula once its counter is there. */
async function enterHeld(): Promise<void> {
  for (const [id, { change, refusal }] of Object.entries(drafts.value)) {
    if (refusal && change && isFinished(change)) await enter(id);
  }
}

export function typeInto(id: string, shown: Value, change: Change): void {
  putDraft(id, { ...drafts.value[id], shown, change });

  void inTurn(async () => {
    await enter(id);
    if (!drafts.value[id]) await enterHeld();
  });
}

/** She has left the field. */
export function settle(id: string): void {
  const { shown, change } = drafts.value[id] ?? {};
  if (shown === undefined || !change) return;

  typeInto(id, shown, change.change === "type" ? { ...change, isFinished: true } : change);
}

/** Tries all drafts again, for when the work has just been opened or has gained a file. */
export function settleAll(): void {
  Object.keys(drafts.value).forEach(settle);
}

/** The ids of the values that a change moves or replaces. */
function disturbedBy(change: Change): string[] {
  if (!("path" in change)) return [idOf(["b"]), idOf(["encounters"])];
  if (change.change === "append" || change.change === "create") return [];

  const isMember = typeof change.path.at(-1) === "number";
  return [idOf(isMember ? change.path.slice(0, -1) : change.path)];
}

interface EditOptions {
  also?: Partial<Bundle>;
  /** Nothing is changed if there is a warning. */
  isWary?: boolean;
}

/** What a button does. It gives the errors for which nothing was changed, or the warnings. */
export function edit(changes: Change[], { also, isWary }: EditOptions = {}): Promise<Message[]> {
  return inTurn(async () => {
    const { text, messages } = await attemptOn(scenario.value.text, changes);
    if (messages.some((message) => message.isError || isWary)) return messages;

    changes.flatMap(disturbedBy).forEach((id) => dropDrafts(id));
    if (also || text !== scenario.value.text) changeScenario({ ...also, text });

    await formsInStep();
    await enterHeld();
    return messages;
  });
}
