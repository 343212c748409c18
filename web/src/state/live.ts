// The answer to the open set-up. It starts rough, and sharpens for as long as nothing changes.

import { batch, computed, signal } from "@preact/signals";
import { answerTo, hasFullAnswer } from "../core/answers";
import { fromBase64 } from "../core/bytes";
import type { Watch } from "../core/crew";
import { consult } from "../core/pool";
import { messagesOf } from "../core/refusal";
import type { Answer, Asked, Attachment, Baseline, Message, Progress, Setup } from "../core/types";
import { pending, setup, work } from "./work";

const FIRST_FIGHTS = 1000;
/** In milliseconds. After a rough answer as quick as this, the next one has 100 times the fights and not 10. */
const QUICK = 60;
/** In milliseconds: how long Stop waits for the best so far. */
const STOP_WAITS = 4000;
const MOST_STOPPED = 20;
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

export const live = signal<Live | undefined>(undefined);
/** The answer, or until there is one, the last to the same question in the same piece of work. */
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
let shownSubject = "";
/** By their keys. They are not started again until she asks. */
const stopped = new Map<string, Pursuit>();

/** All of a set-up that its answer depends on. */
function keyOf({ scenario, question, options, run }: Setup): string {
  return JSON.stringify([scenario, question, options[question], run]);
}

class Pursuit implements Watch {
  private readonly interest = new AbortController();
  private readonly patience = new AbortController();
  readonly signal = this.interest.signal;
  readonly stop = this.patience.signal;
  news: Live;

  constructor(
    setup: Setup,
    readonly key: string,
  ) {
    this.news = { setup, phase: "working", messages: [] };
  }

  private get setup(): Setup {
    return this.news.setup;
  }

  onProgress = (next: Progress): void => {
    if (latest === this) progress.value = next;
  };

  /** One that is stopping goes on to its best so far. */
  leave(): void {
    if (!this.stop.aborted) this.interest.abort();
    progress.value = undefined;
  }

  /** For a set-up that has the same key. */
  showFor(setup: Setup): void {
    const change = setup.baseline === this.setup.baseline ? this.news.change : undefined;
    this.news = { ...this.news, setup, change };
    this.publish();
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

    this.news = { ...this.news, ...news };
    if (latest === this) this.publish();
  }

  private publish(): void {
    const { answer, phase } = this.news;
    const subject = JSON.stringify([work.peek().id, this.setup.question, this.setup.run?.name]);

    batch(() => {
      live.value = this.news;
      if (answer || phase !== "working" || subject !== shownSubject) shown.value = answer;
      shownSubject = subject;
    });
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
    if (!baseline) return;

    const change = await this.changeFrom(baseline, answer, asked).catch(messagesOf);
    if (baseline === this.setup.baseline) this.report({ change });
    else await this.setAgainstBaseline(answer, asked);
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

function follow(setup: Setup): void {
  const key = keyOf(setup);
  const known = latest?.key === key && latest.news.phase === "working" ? latest : stopped.get(key);
  if (known !== latest) latest?.leave();

  latest = known ?? new Pursuit(setup, key);
  latest.showFor(setup);
  if (!known) void latest.pursue();
}

export function followSetup(): void {
  setup.subscribe(follow);
}

export function stop(): void {
  if (!latest) return;

  stopped.set(latest.key, latest);
  [...stopped.keys()].slice(0, -MOST_STOPPED).forEach((key) => stopped.delete(key));
  latest.askToStop();
}

export function askAgain(): void {
  stopped.delete(keyOf(setup.value));
  follow(setup.value);
}
