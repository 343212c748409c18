// Recent answers are kept, so that undo, a return to a question and the baseline cost no fights.

import { ask, type Watch } from "./crew";
import type { Answer, Asked } from "./types";

const MOST_KEPT_BYTES = 96 << 20;

/** The least recently used comes first. */
const kept = new Map<string, Answer>();

function keep(key: string, answer: Answer): void {
  kept.delete(key);
  kept.set(key, answer);

  let bytes = 0;
  for (const [key, { page, run }] of [...kept].reverse()) {
    bytes += key.length + page.length + run.length;
    if (bytes > MOST_KEPT_BYTES) kept.delete(key);
  }
}

function keyOf({ scenario, question, flags, rough }: Asked): string {
  return JSON.stringify([scenario, question, flags, rough]);
}

export function hasFullAnswer(asked: Asked): boolean {
  return kept.has(keyOf({ ...asked, rough: null }));
}

export async function answerTo(asked: Asked, watch: Watch): Promise<Answer> {
  const answer = kept.get(keyOf(asked)) ?? (await ask(asked, watch));

  if (!watch.stop.aborted) keep(keyOf({ ...asked, rough: answer.isRough ? asked.rough : null }), answer);
  return answer;
}
