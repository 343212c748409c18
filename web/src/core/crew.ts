// Asks a question in one worker, and carries its fights to a worker on each core.

import type { Thread } from "./thread";
import { startSpareThreads, withThread } from "./pool";
import type { Answer, Asked, Progress } from "./types";

/** Short enough to end within a worker's grace, and long beside the time that it takes to thread one over. */
const JOB_MILLISECONDS = 25;
const FIRST_JOB_FIGHTS = 4000;
const MOST_JOB_FIGHTS = 1 << 24;

export interface Watch {
  /** The answer is no longer wanted. */
  signal: AbortSignal;
  /** The best that can be made of the fights so far is wanted now. */
  stop: AbortSignal;
  onProgress: (progress: Progress) => void;
}

async function carryJobs(asker: Thread, fighter: Thread, { signal, stop }: Watch): Promise<void> {
  let fights = FIRST_JOB_FIGHTS;
  let done = "[]";

  while (!signal.aborted) {
    const job = await asker.call((library) => library.exchange(done, fights));
    if (job === undefined || stop.aborted) return;

    const fought = await fighter.call((library) => library.fight(job));
    const growth = Math.min(4, JOB_MILLISECONDS / fought.milliseconds);
    fights = Math.min(MOST_JOB_FIGHTS, Math.ceil(fights * growth));
    done = fought.done;
  }
}

/** Unlike `Promise.all`, it leaves nothing running that could still call a worker. */
async function allEnded(tasks: Promise<void>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

function fightBacklog(asker: Thread, watch: Watch): Promise<void> {
  // With two carriers, a fighter's next job is waiting when he ends one.
  const keepBusy = (fighter: Thread): Promise<void> =>
    allEnded([carryJobs(asker, fighter, watch), carryJobs(asker, fighter, watch)]);

  const cores = { length: navigator.hardwareConcurrency || 2 };
  const fighters = Array.from(cores, () => withThread(keepBusy, watch.signal));

  // They may have taken the last idle ones, and her next change should not wait for a new one.
  startSpareThreads();
  return allEnded(fighters);
}

export function ask(asked: Asked, watch: Watch): Promise<Answer> {
  return withThread(async (asker) => {
    asker.onProgress = watch.onProgress;
    const tryToAnswer = (): Promise<Answer | undefined> =>
      asker.call((library) => library.ask(watch.stop.aborted ? "stopping" : "sharing"));

    // These go together, since the page may be too busy drawing to send the second when the first is done.
    let [, answer] = await Promise.all([asker.call((library) => library.begin(asked)), tryToAnswer()]);

    while (!answer) {
      await fightBacklog(asker, watch);
      watch.signal.throwIfAborted();
      answer = await tryToAnswer();
    }
    return answer;
  }, watch.signal);
}
