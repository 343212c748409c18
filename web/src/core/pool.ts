// The workers. They are all alike, and are started as they are needed.

import { Thread, type Call } from "./thread";

/** In milliseconds: a worker whose work is no longer wanted has this long to finish it, and to be kept. */
const GRACE = 150;
/** So that a change never waits for a worker to start. */
const SPARE = 2;
/** In milliseconds: new ones start only after the first odds, which need the cores. */
const SPARES_WAIT = 500;
/** A worker never gives memory back, so one that has taken more than this is not kept. */
const MOST_KEPT_BYTES = 256 << 20;

const idle: Thread[] = [];
let module: WebAssembly.Module;

export async function loadLibrary(): Promise<void> {
  module = await WebAssembly.compile(await unpack("library").arrayBuffer());
}

export function startSpareThreads(): void {
  while (idle.length < SPARE) idle.unshift(new Thread(module));
}

function release(thread: Thread): void {
  thread.onProgress = undefined;
  if (!thread.isAlive) return;

  const dismissIfLarge = (bytes: number): void => {
    if (bytes > MOST_KEPT_BYTES && idle.includes(thread)) idle.splice(idle.indexOf(thread), 1)[0]?.dismiss();
  };
  idle.push(thread);
  thread.call((library) => library.memoryBytes()).then(dismissIfLarge, () => undefined);
}

/** Lends `work` a worker of its own. Soon after `signal`, every call to that worker fails. */
export async function withThread<T>(work: (thread: Thread) => Promise<T>, signal?: AbortSignal): Promise<T> {
  signal?.throwIfAborted();
  const thread = idle.pop() ?? new Thread(module);
  if (idle.length < SPARE) setTimeout(startSpareThreads, SPARES_WAIT);

  let timer: number | undefined;
  const giveNotice = (): void => {
    timer = window.setTimeout(() => thread.dismiss(), GRACE);
  };
  signal?.addEventListener("abort", giveNotice);

  try {
    return await work(thread);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveNotice);
    release(thread);
  }
}

/** One call to the library, in whichever worker is free. */
export function consult<T>(call: Call<T>, signal?: AbortSignal): Promise<T> {
  return withThread((thread) => thread.call(call), signal);
}
