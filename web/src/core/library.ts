// Made from the library's types by `src/workbench/typescript.rs`. Do not edit.

export type Answer = {
/**
 * report.html
 */
page: string,
/**
 * The sentences that it opens with.
 */
opening: string,
/**
 * The most that any case had.
 */
fights: number,
/**
 * More fights are to come.
 */
isRough: boolean, isPartial: boolean,
/**
 * Its cases are the same whatever the odds, so that another run of its question can be set against it.
 */
isComparable: boolean,
/**
 * What a stored run was made from.
 */
origin: Origin | null,
/**
 * The scenario's text with the best values written in.
 */
tuned: string | null, warnings: Array<Message>, };

export type Asked = { scenario: Bundle, question: string,
/**
 * What has been typed for each option.
 */
flags: { [key in string]: string },
/**
 * Fights for a rough answer, if that would come much sooner than the scenario's own number.
 */
rough: number | null,
/**
 * For the command that its report gives.
 */
shell: Shell, };

export type Attachment = { name: string, base64: string, };

export type Baseline = { "scenario": Bundle } | { "run": Attachment };

export type Brought = { setup: Setup,
/**
 * It is another piece of work, and not a change to this one.
 */
isNew: boolean,
/**
 * What became of each file.
 */
remarks: Array<string>, };

/**
 * A scenario, with the files that go with it.
 */
export type Bundle = {
/**
 * The name of its file.
 */
name: string, text: string, files: Array<Attachment>,
/**
 * The name of the file that is its roster.
 */
roster?: string, };

/**
 * All that is the same for every scenario.
 */
export type Catalogue = { version: string, fields: Array<Field>, questions: Array<Question>, topics: Array<Topic>, gallery: Array<Example>, example: Setup, template: Bundle, mostSetupBytes: number, mostFileBytes: number, mostFiles: number, };

export type Cell = {
/**
 * In its plain form.
 */
key: string, written: string, value: Value, };

export type Change = { "change": "set", path: Array<Step>, value: Entered, } | { "change": "create", path: Array<Step>, value: Entered, } | { "change": "append", path: Array<Step>, value: Entered, } | { "change": "remove", path: Array<Step>, } | { "change": "type", path: Array<Step>, value: Value | null,
/**
 * She has left the field.
 */
isFinished: boolean, } | { "change": "begin-adventure" } | { "change": "end-adventure" };

export type Changed = { text: string,
/**
 * Of a stat block that was read.
 */
warnings: Array<Message>, };

export type Choice = { word: string, label: string, about: string, };

/**
 * What a form puts into a scenario.
 */
export type Entered = Value | { block: string, };

export type Example = { scenario: Bundle, title: string,
/**
 * The first line of its opening comment.
 */
about: string, };

export type Field = { key: string, label: string, meaning: string,
/**
 * The methods that it matters in.
 */
methods: Array<string>,
/**
 * What holds where it is left out, if that is the same everywhere.
 */
usual: string | null,
/**
 * No source settles that.
 */
isAssumed: boolean,
/**
 * It can be varied.
 */
varies: boolean, } & ({ "control": "text" } | { "control": "formula", values: Array<string>, } | { "control": "number", low: number, high: number, } | { "control": "interval" } | { "control": "flag" } | { "control": "choice", choices: Array<Choice>, } | { "control": "choices", choices: Array<Choice>, } | { "control": "table", fields: Array<Field>, } | { "control": "tables", fields: Array<Field>, } | { "control": "side", fields: Array<Field>, } | { "control": "by-name", fields: Array<Field>, } | { "control": "each", noun: string, values: Array<string> | null, } | { "control": "paths" } | { "control": "paths-by-name" });

export type Message = { isError: boolean, what: string, help: string,
/**
 * The file and the line or row that it is about.
 */
source: string | null,
/**
 * The way to its field in the scenario.
 */
path: Array<Step> | null,
/**
 * The question's flag that it is about.
 */
flag: string | null, stretch: Stretch | null, };

/**
 * How much of the work one asking does itself.
 */
export type Mode = "sharing" | "stopping";

export type Origin = { setup: Setup,
/**
 * Why the changes are not in it, if they need a file that the run does not hold.
 */
lacks: Array<Message>, };

export type Outline = { scenario: Value, methods: Array<string>, weapons: Array<string>, armors: Array<string>, qualities: Array<string>, strategies: Array<string>, tactics: Array<string>, counters: Array<string>, paid: Array<PaidRule>, roster: Array<string>,
/**
 * The values that its cases replace with others.
 */
varied: Array<Array<Step>>, };

/**
 * One that a strategy may have a condition for, with the values that this may use.
 */
export type PaidRule = { key: string, name: string, values: Array<string>, };

export type Question = { id: string, name: string, about: string, options: Array<Field>, };

/**
 * Why something could not be done.
 */
export type Refusal = { messages: Array<Message>, };

export type Setup = { format: number,
/**
 * What she calls it, if not by its scenario's file.
 */
name?: string, scenario: Bundle,
/**
 * The name of its command.
 */
question: string,
/**
 * For each question, the value of each flag.
 */
options: { [key in string]: { [key in string]: string } }, baseline?: Baseline,
/**
 * A run.json that is shown in place of the scenario's answer.
 */
run?: Attachment, };

/**
 * What a command is to be pasted into.
 */
export type Shell = "posix" | "windows";

/**
 * One step of the way to a value. A value that is no list is its own first member.
 */
export type Step = number | string;

/**
 * A part of one line of the scenario. Lines count from 1, and columns from 0 in UTF-16, as an editor's do.
 */
export type Stretch = { line: number, from: number, to: number, };

/**
 * What she wants to know about, and the questions that tell her.
 */
export type Topic = { name: string, questions: Array<string>, };

/**
 * A value of a scenario, on its way to a form or from one.
 */
export type Value = string | Array<Value> | { entries: Array<Cell>,
/**
 * What holds for the keys that it leaves out.
 */
usual?: { [key in string]: string }, };
