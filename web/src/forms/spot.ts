// A place in the scenario, with what is written there.

import type { Cell, Change, Entered, Message, Path, Value } from "../core/types";
import { idOf, typeInto } from "../state/edit";
import { messages } from "../state/live";
import { outline } from "../state/outline";

/** What a control shows and changes: a spot in the scenario, or a flag of a question. */
export interface Binding {
  id: string;
  value: Value | undefined;
  /** What holds if there is no value. */
  usual?: string;
  messages: Message[];
  /** Its cases have other values in its place. */
  isVaried?: boolean;
  /** No value takes the key out. */
  type(shown: Value, value: Value | undefined): void;
  /** The same for a value that is whole at once, and needs no checking. */
  pick(value: Value | undefined): void;
}

export function isTable(value: Value | undefined): value is Extract<Value, { entries: Cell[] }> {
  return typeof value === "object" && !Array.isArray(value);
}

export function membersOf(value: Value | undefined): Value[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** A value as one line, if it can be one and still be read back the same. */
export function asText(value: Value | undefined): string | undefined {
  if (typeof value === "string") return value;

  const members = membersOf(value);
  const isPlain = (member: Value): member is string => typeof member === "string" && !/[,;]/.test(member);
  return members.every(isPlain) ? members.join(", ") : undefined;
}

export class Spot implements Binding {
  readonly id: string;

  constructor(
    readonly path: Path,
    readonly value: Value | undefined,
    readonly usual?: string,
  ) {
    this.id = idOf(path);
  }

  static top(): Spot {
    return new Spot([], outline.value.scenario);
  }

  get cells(): Cell[] {
    return isTable(this.value) ? this.value.entries : [];
  }

  get members(): Spot[] {
    return membersOf(this.value).map((member, place) => new Spot([...this.path, place], member));
  }

  /** Those about it, or about anything within it. */
  get messages(): Message[] {
    return messages.value.filter(({ path }) => path && idOf(path).startsWith(this.id));
  }

  get ownMessages(): Message[] {
    return messages.value.filter(({ path }) => path && idOf(path) === this.id);
  }

  get isVaried(): boolean {
    return outline.value.varied.some((path) => idOf(path) === this.id);
  }

  at(key: string): Spot {
    const usual = isTable(this.value) ? Object.entries(this.value.usual ?? {}) : [];
    const cell = this.cells.find((cell) => cell.key === key);
    return new Spot([...this.path, key], cell?.value, usual.find(([name]) => name === key)?.[1]);
  }

  /** The value as a line of text, or else what holds without one. */
  get text(): string {
    return asText(this.value ?? this.usual) ?? "";
  }

  setting(value: Entered): Change {
    return { change: "set", path: this.path, value };
  }

  /** It is refused if there is something there already. */
  creating(value: Value): Change {
    return { change: "create", path: this.path, value };
  }

  appending(value: Entered): Change {
    return { change: "append", path: this.path, value };
  }

  removing(): Change {
    return { change: "remove", path: this.path };
  }

  type(shown: Value, value: Value | undefined): void {
    typeInto(this.id, shown, { change: "type", path: this.path, value: value ?? null, isFinished: false });
  }

  pick(value: Value | undefined): void {
    typeInto(this.id, value ?? "", value === undefined ? this.removing() : this.setting(value));
  }
}

export function table(values: Record<string, Value>): Value {
  return { entries: Object.entries(values).map(([key, value]) => ({ key, written: key, value })) };
}

/** An emptied field keeps its line, since its key had to be typed too. */
export function kept(spot: Spot, example?: string): Binding {
  const { id, value, messages } = spot;

  return {
    ...{ id, value, messages, usual: example },
    type: (shown, next) => spot.type(shown, next ?? ""),
    pick: (next) => spot.pick(next ?? ""),
  };
}
