// What crosses between the page and the library. `src/workbench/` describes it from the other side.

export interface Attachment {
  name: string;
  base64: string;
}

/** A scenario, with the files that go with it. */
export interface Bundle {
  name: string;
  text: string;
  files: Attachment[];
  roster?: string;
}

export type Flags = Record<string, string>;

export type Baseline = { scenario: Bundle } | { run: Attachment };

/** All that a link, a saved page or the browser's own store holds. */
export interface Setup {
  format: number;
  scenario: Bundle;
  question: string;
  options: Record<string, Flags>;
  baseline?: Baseline;
  /** A run.json that is shown in place of the scenario's answer. */
  run?: Attachment;
}

export type Path = (string | number)[];

export interface Cell {
  key: string;
  written: string;
  value: Value;
}

export interface Table {
  entries: Cell[];
  /** What holds for the keys that it leaves out. */
  usual?: Record<string, string>;
}

export type Value = string | Value[] | Table;

export type Change =
  | { change: "set" | "create" | "append"; path: Path; value: Value | { block: string } }
  | { change: "remove"; path: Path };

export interface Outline {
  scenario: Table;
  methods: string[];
  weapons: string[];
  armors: string[];
  qualities: string[];
  strategies: string[];
  roster: string[];
}

export interface Choice {
  word: string;
  label: string;
  about: string;
}

export type Control =
  | { control: "text" | "formula" | "interval" | "flag" | "paths" | "paths-by-name" }
  | { control: "number"; low: number; high: number }
  | { control: "choice" | "choices"; choices: Choice[] }
  | { control: "table" | "tables" | "side" | "by-name"; fields: Field[] };

export type Field = Control & {
  key: string;
  label: string;
  meaning: string;
  methods: string[];
  usual: string | null;
  isAssumed: boolean;
  varies: boolean;
};

export interface Question {
  id: string;
  name: string;
  about: string;
  options: Field[];
}

export interface Example {
  scenario: Bundle;
  title: string;
  about: string;
}

export interface Catalogue {
  version: string;
  fields: Field[];
  questions: Question[];
  gallery: Example[];
  example: Setup;
  template: Bundle;
  mostSetupBytes: number;
  mostFileBytes: number;
  mostFiles: number;
}

export interface Message {
  isError: boolean;
  what: string;
  help: string;
  /** As the command line prints it. */
  printed?: string;
  path?: Path | null;
  flag?: string | null;
  /** Lines count from 1, and columns from 0. */
  stretch?: { line: number; from: number; to: number } | null;
}

export interface Asked {
  scenario: Bundle;
  question: string;
  flags: Flags;
  /** Fights for a rough answer. The library passes it over if the full one would come about as soon. */
  rough: number | null;
}

export type Bytes = Uint8Array<ArrayBuffer>;

export interface ScenarioText {
  file: string;
  text: string;
}

export interface Answer {
  /** report.html */
  page: string;
  opening: string;
  fights: number;
  isRough: boolean;
  isPartial: boolean;
  isComparable: boolean;
  scenarios: ScenarioText[];
  command: string;
  /** The scenario with the best values written in. */
  tuned: Bundle | null;
  warnings: Message[];
  /** run.json */
  run: Bytes;
}

export interface Brought {
  setup: Setup;
  isNew: boolean;
  remarks: string[];
}

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

export interface Progress {
  doing: string;
  share: number;
}
