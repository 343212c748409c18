// What runs in each worker: the library, behind calls that take and give plain values.

import { expose, transfer } from "comlink";
import * as library from "../../generated/fracas_binding";
import { installModule, removeModule } from "./modules";
import type * as Types from "./types";

/** In milliseconds. */
const PROGRESS_GAP = 200;

let memory: WebAssembly.Memory;
let pending: library.PendingAnswer | undefined;
let progressShownAt = 0;

Object.assign(self, {
  installModule,
  removeModule,

  showProgress(doing: string, share: number): void {
    if (performance.now() - progressShownAt < PROGRESS_GAP) return;
    progressShownAt = performance.now();
    postMessage({ progress: { doing, share } });
  },

  notePanic(message: string, refusal?: string): void {
    postMessage({ panic: { message, refusal } });
  },
});

const json = JSON.stringify;

function answerIn(parcel: library.Parcel): Types.Answer {
  const answer = JSON.parse(parcel.text) as Types.Answer;
  answer.run = parcel.intoBytes() as Types.Bytes;
  return transfer(answer, [answer.run.buffer]);
}

const calls = {
  async start(module: WebAssembly.Module): Promise<void> {
    ({ memory } = await library.default({ module_or_path: module }));
  },

  memoryBytes: () => memory.buffer.byteLength,
  catalogue: () => JSON.parse(library.catalogue()) as Types.Catalogue,
  readSetup: (text: string) => JSON.parse(library.readSetup(text)) as Types.Setup,
  outline: (scenario: Types.Bundle) => JSON.parse(library.outline(json(scenario))) as Types.Outline,
  portable: (scenario: Types.Bundle) => JSON.parse(library.portable(json(scenario))) as Types.Bundle,
  stored: (run: Types.Bytes) => answerIn(library.stored(run)),
  diff: (old: Types.Bytes, next: Types.Bytes) => answerIn(library.diff(old, next)),

  change(scenario: Types.Bundle, changes: Types.Change[]): Types.Changed {
    return JSON.parse(library.change(json(scenario), json(changes))) as Types.Changed;
  },

  bring(setup: Types.Setup, files: Types.Attachment[]): Types.Brought {
    return JSON.parse(library.bring(json(setup), json(files))) as Types.Brought;
  },

  files(run: Types.Bytes): Types.NamedBytes[] {
    return library.files(run).map((file) => ({ name: file.text, bytes: file.intoBytes() as Types.Bytes }));
  },

  begin(asked: Types.Asked): void {
    pending?.free();
    // It stays so if the question is refused.
    pending = undefined;
    pending = new library.PendingAnswer(json(asked));
  },

  /** Nothing, if there are jobs to be done first. */
  ask(mode: Types.Mode): Types.Answer | undefined {
    const parcel = pending?.ask(json(mode));
    return parcel && answerIn(parcel);
  },

  exchange: (done: string, fights: number) => pending?.exchange(done, fights),

  fight(job: string): { done: string; milliseconds: number } {
    const began = performance.now();
    const done = library.fight(job);
    return { done, milliseconds: performance.now() - began };
  },
};

export type Calls = typeof calls;
expose(calls);
