// The answer to the open set-up. It starts rough, and sharpens for as long as nothing changes.

import { computed, signal } from "@preact/signals";
import { answerTo, hasFullAnswer } from "../core/answers";
import { fromBase64 } from "../core/bytes";
import type { Watch } from "../core/crew";
import { consult } from "../core/pool";
import { messagesOf } from "../core/refusal";
import type { Answer, Asked, Attachment, Baseline, Message, Progress, Setup } from "../core/types";
import { pending, setup } from "./work";

const FIRST_FIGHTS = 1000;
/** In milliseconds. After a rough answer as quick as this, the next one has 100 times the fights and not 10. */
const QUICK = 60;
/** In milliseconds: how long Stop waits for the best so far. */
const STOP_WAITS = 4000;
/** What stands in for a question whose runs cannot be set against each other. */
const PLAIN_QUESTION = { question: "run", flags: {} };
const SHELL = navigator.userAgent.includes("Windows") ? "windows" : "posix";

export interface Live {
  /** All the rest is about this set-up. */
  setup: Setup;
  phase: "working" | "done" | "stopped" | "refused";
  answer?: Answer;
  messages: Message[];
  /** From the baseline, or why that cannot be told. */
  change?: Answer | Message[];
}

/** The last news, which may be of an earlier set-up. */
export const live = signal<Live | undefined>(undefined);
/** The last answer that there was, whatever has happened since. */
export const shown = signal<Answer | undefined>(undefined);
export const progress = signal<Progress | undefined>(undefined);

export const current = computed(() =>
  live.value?.setup === setup.value && pending.value === 0 ? live.value : undefined,
);
export const isWorking = computed(() => (current.value?.phase ?? "working") === "working");

/** Every field follows these, so a sharper answer that has none must not count as a change. */
const NO_MESSAGES: Message[] = [];
export const messages = computed(() => (live.value?.messages.length ? live.value.messages : NO_MESSAGES));

let latest: Pursuit | undefined;

class Pursuit implements Watch {
  private readonly interest = new AbortController();
  private readonly patience = new AbortController();
  readonly signal = this.interest.signal;
  readonly stop = this.patience.signal;
  private news: Live;

  constructor(private readonly setup: Setup) {
    this.news = { setup, phase: "working", messages: [] };
  }

  onProgress = (next: Progress): void => {
    if (!this.signal.aborted) progress.value = next;
  };

  abandon(): void {
    this.interest.abort();
    progress.value = undefined;
  }

  /** A rough answer is better than a part of a sharper one. With none, it takes the best so far. */
  askToStop(): void {
    const giveUp = (): void => {
      if (this.news.phase === "working") this.report({ phase: "stopped" });
      this.interest.abort();
    };

    this.patience.abort();
    if (this.news.answer) giveUp();
    else setTimeout(giveUp, STOP_WAITS);
  }

  async pursue(): Promise<void> {
    try {
      await (this.setup.run ? this.showStored(this.setup.run) : this.sharpen());
      this.report({ phase: this.stop.aborted ? "stopped" : "done" });
    } catch (error) {
      if (this.stop.aborted) this.report({ phase: "stopped" });
      else
        this.report({ phase: "refused", answer: undefined, change: undefined, messages: messagesOf(error) });
    }
  }

  private report(news: Partial<Live>): void {
    if (this.signal.aborted) return;

    live.value = this.news = { ...this.news, ...news };
    if (news.answer) shown.value = news.answer;
  }

  private asked(rough: number | null): Asked {
    const { scenario, question, options } = this.setup;
    return { scenario, question, flags: options[question] ?? {}, rough, shell: SHELL };
  }

  private async showStored(run: Attachment): Promise<void> {
    const answer = await consult((library) => library.stored(fromBase64(run.base64)), this.signal);
    this.report({ answer });
    await this.setAgainstBaseline(answer, { ...this.asked(null), ...PLAIN_QUESTION });
  }

  private async sharpen(): Promise<void> {
    let fights = hasFullAnswer(this.asked(null)) ? null : FIRST_FIGHTS;

    for (;;) {
      const began = performance.now();
      const answer = await answerTo(this.asked(fights), this);
      const isQuick = performance.now() - began < QUICK;

      this.report({ answer, messages: answer.warnings });
      if (this.stop.aborted) return;

      await this.setAgainstBaseline(answer, this.asked(answer.isRough ? fights : null));
      if (!answer.isRough || fights === null) return;
      fights *= isQuick ? 100 : 10;
    }
  }

  private async setAgainstBaseline(answer: Answer, asked: Asked): Promise<void> {
    const { baseline } = this.setup;
    if (baseline) this.report({ change: await this.changeFrom(baseline, answer, asked).catch(messagesOf) });
  }

  private async changeFrom(baseline: Baseline, answer: Answer, asked: Asked): Promise<Answer> {
    const isAsItIs = answer.isComparable || this.setup.run;
    const plain = isAsItIs ? asked : { ...asked, ...PLAIN_QUESTION };

    const next = isAsItIs ? answer : await answerTo(plain, this);
    const old =
      "run" in baseline
        ? fromBase64(baseline.run.base64)
        : (await answerTo({ ...plain, scenario: baseline.scenario }, this)).run;

    return consult((library) => library.diff(old, next.run), this.signal);
  }
}

function begin(setup: Setup): void {
  latest?.abandon();
  latest = new Pursuit(setup);
  void latest.pursue();
}

export function followSetup(): void {
  setup.subscribe(begin);
}

export function stop(): void {
  latest?.askToStop();
}

export function askAgain(): void {
  live.value = undefined;
  begin(setup.value);
}
