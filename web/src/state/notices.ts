// What the page has to say about something that was done to it as a whole.

import { signal } from "@preact/signals";
import { messagesOf } from "../core/refusal";
import type { Message } from "../core/types";

export interface Notice {
  text: string;
  /** Good news has none. */
  messages?: Message[];
  offer?: { label: string; take: () => void };
}

/** In milliseconds. A caution or a complaint stays until it is dismissed. */
const GOOD_NEWS_LASTS = 9000;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function tell(text: string): void {
  const notice = { text };
  notices.value = [...notices.value.filter((other) => other.messages), notice];
  setTimeout(() => dismiss(notice), GOOD_NEWS_LASTS);
}

export function caution(text: string, messages: Message[], offer?: Notice["offer"]): void {
  const others = notices.value.filter((other) => other.text !== text);
  notices.value = [...others, { text, messages, offer }];
}

export function complain(text: string, error: unknown): void {
  caution(text, messagesOf(error));
}

/** Does `deed`, or says `failure` and why. */
export function attempt(failure: string, deed: () => Promise<void>): void {
  notices.value = notices.value.filter((other) => other.text !== failure);
  deed().catch((error: unknown) => complain(failure, error));
}
