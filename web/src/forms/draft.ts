import type { Message, Value } from "../core/types";
import { settle } from "../state/edit";
import { drafts, putDraft } from "../state/work";
import type { Binding } from "./spot";

export interface Draft {
  /** What was typed or picked, for as long as the scenario does not say the same. */
  value: Value | undefined;
  /** Why it was not taken. */
  refusal: Message[];
  settle: () => void;
}

export function draftOf({ id }: Binding): Draft {
  const { shown, refusal = [] } = drafts.value[id] ?? {};
  return { value: shown, refusal, settle: () => settle(id) };
}

/** Text that waits for a button. It is kept with the work, so a change of tab or a reload does not lose it. */
export function ownText(id: string): {
  text: string | undefined;
  setText: (text: string | undefined) => void;
} {
  const shown = drafts.value[id]?.shown;

  return {
    text: typeof shown === "string" ? shown : undefined,
    setText: (text) => putDraft(id, text === undefined ? undefined : { shown: text }),
  };
}
