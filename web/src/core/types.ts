// The library's types, and what the page adds to them.

import type * as Library from "./library";

export type * from "./library";

export type Bytes = Uint8Array<ArrayBuffer>;
export type Flags = Library.Asked["flags"];
export type Path = Library.Step[];

/** The page makes some of its own, which are about no place. */
export type Message = Pick<Library.Message, "isError" | "what" | "help"> & Partial<Library.Message>;

export interface Answer extends Library.Answer {
  /** run.json */
  run: Bytes;
}

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

export interface Progress {
  doing: string;
  share: number;
}
