// One control for each kind of value. None of them judges what it is given: the library does.

import type { AriaAttributes, JSX, TargetedKeyboardEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Choice } from "../core/types";
import { Icon } from "../view/icon";
import type { Draft } from "./draft";
import { asText, membersOf, type Binding } from "./spot";

export interface ControlProps {
  binding: Binding;
  draft: Draft;
  label: string;
}

/** No word of a scenario has a line break in it. */
const TYPE_IT = "\n";
/** A chart may have thousands of rows. Those are put into a list only when she comes to it. */
const MOST_LISTED_AHEAD = 200;

function common({ binding, draft }: ControlProps): {
  id: string;
  [aria: `aria-${string}`]: string | boolean;
} {
  return {
    id: binding.id,
    "aria-describedby": `${binding.id}about`,
    "aria-invalid": [...binding.messages, ...draft.refusal].some((message) => message.isError),
  };
}

interface TextProps extends ControlProps {
  isCode?: boolean;
  /** It shows the usual value as its own. */
  isFilled?: boolean;
  onKeyDown?: (event: KeyboardEvent) => void;
  aria?: AriaAttributes & { role: "combobox" };
}

export function TextControl(props: TextProps): JSX.Element {
  const { binding, draft, isCode, isFilled, onKeyDown, aria } = props;
  const text = asText(draft.value ?? binding.value ?? (isFilled ? binding.usual : undefined));

  return (
    <input
      {...common(props)}
      {...aria}
      class={isCode ? "code" : undefined}
      value={text ?? ""}
      placeholder={text === undefined ? "see the Text tab" : binding.usual}
      readOnly={text === undefined}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={({ currentTarget: { value } }) => binding.type(value, value.trim() || undefined)}
      onBlur={draft.settle}
      onKeyDown={(event) => {
        onKeyDown?.(event);
        if (event.key === "Enter" && !event.defaultPrevented) draft.settle();
      }}
    />
  );
}

const DICE = /^(\d*D6?)(?:\s*([+-])\s*(\d+))?$/i;

/** A number goes up or down, and so does the DM of dice. Nothing else can. */
function stepped(text: string, by: number, low: number, high: number): string | undefined {
  const [, dice, sign = "+", size = "0"] = DICE.exec(text) ?? [];
  if (dice) {
    const dm = Number(sign + size) + by;
    return dm === 0 ? dice : `${dice}${dm > 0 ? "+" : ""}${dm}`;
  }

  if (text !== "" && !/^[+-]?\d+$/.test(text)) return undefined;
  return String(Math.min(high, Math.max(low, text === "" ? 0 : Number(text) + by)));
}

/** It is a text field, since many numbers may also be dice or a choice. */
export function NumberControl(props: ControlProps & { low: number; high: number }): JSX.Element {
  const { binding, draft, label, low, high } = props;
  const text = (asText(draft.value ?? binding.value) ?? "?").trim() || (binding.usual ?? "");
  const disabled = stepped(text, 0, low, high) === undefined;

  const step = (by: number): void => {
    if (!disabled) binding.pick(stepped(text, by, low, high));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  };

  return (
    <div class="stepper">
      <button
        type="button"
        tabIndex={-1}
        disabled={disabled}
        aria-label={`Lower ${label}`}
        onClick={() => step(-1)}
      >
        <Icon name="minus" />
      </button>
      <TextControl {...props} isFilled onKeyDown={onKeyDown} />
      <button
        type="button"
        tabIndex={-1}
        disabled={disabled}
        aria-label={`Raise ${label}`}
        onClick={() => step(1)}
      >
        <Icon name="plus" />
      </button>
    </div>
  );
}

/** With `isOpenEnded`, something else can be typed. */
export function ChoiceControl(
  props: ControlProps & { choices: Choice[]; isOpenEnded?: boolean },
): JSX.Element {
  const { binding, draft, choices, isOpenEnded } = props;
  const [isTyping, setTyping] = useState(false);
  const [isVisited, setVisited] = useState(false);
  const word = asText(draft.value ?? binding.value) ?? "";

  if (isTyping) {
    return (
      <div onFocusOut={() => setTyping(false)} ref={(holder) => holder?.querySelector("input")?.focus()}>
        <TextControl {...props} />
      </div>
    );
  }

  const usual = choices.find((choice) => choice.word === binding.usual)?.label ?? binding.usual;
  const listed = isVisited || choices.length <= MOST_LISTED_AHEAD ? choices : [];
  const isUnknown = word !== "" && !listed.some((choice) => choice.word === word);

  return (
    <select
      {...common(props)}
      value={word}
      onFocus={() => setVisited(true)}
      onPointerEnter={() => setVisited(true)}
      onChange={({ currentTarget: { value } }) =>
        value === TYPE_IT ? setTyping(true) : binding.pick(value || undefined)
      }
    >
      <option value="">{usual ? `${usual} (default)` : "(default)"}</option>
      {isUnknown && <option value={word}>{word}</option>}
      {listed.map((choice) => (
        <option key={choice.word} value={choice.word}>
          {choice.label}
        </option>
      ))}
      {isOpenEnded && <option value={TYPE_IT}>Type something else…</option>}
    </select>
  );
}

/** `inForce` is what the library made of the value, where it has said. */
export function ChoicesControl(props: ControlProps & { choices: Choice[]; inForce?: string[] }): JSX.Element {
  const { binding, draft, choices, label, inForce } = props;
  const written = (asText(draft.value ?? binding.value) ?? "").split(", ");
  const words = draft.value === undefined ? (inForce ?? written) : written;

  const toggle = (toggled: string): void => {
    const next = choices
      .map(({ word }) => word)
      .filter((word) => words.includes(word) !== (word === toggled));
    binding.pick(next.length > 0 ? next : undefined);
  };

  // With none ticked the library would choose one.
  const isLast = (word: string): boolean => inForce !== undefined && words.join() === word;

  return (
    <div class="chips" role="group" aria-label={label} id={binding.id} tabIndex={-1}>
      {choices.map(({ word, label, about }) => (
        <label key={word} title={isLast(word) ? "Tick another first" : about || undefined}>
          <input
            type="checkbox"
            checked={words.includes(word)}
            aria-disabled={isLast(word)}
            onClick={(event) => isLast(word) && event.preventDefault()}
            onChange={() => isLast(word) || toggle(word)}
          />
          {label}
        </label>
      ))}
    </div>
  );
}

/** A list that is typed, with names to add to it. */
export function ListControl(props: ControlProps & { names: string[] }): JSX.Element {
  const { binding, draft, label, names } = props;

  // A key that moves through the names changes the list's value each time, and that is no choice yet.
  const isBrowsing = useRef(false);

  const add = (select: HTMLSelectElement): void => {
    const names = [asText(draft.value ?? binding.value), select.value];
    if (select.value) binding.pick(names.filter(Boolean).join(", "));
    select.value = "";
  };

  const onKeyDown = (event: TargetedKeyboardEvent<HTMLSelectElement>): void => {
    isBrowsing.current = !["Enter", " ", "Alt"].includes(event.key) && !event.altKey;
    if (event.key !== "Enter" || !event.currentTarget.value) return;

    event.preventDefault();
    add(event.currentTarget);
  };

  return (
    <div class="joined">
      <TextControl {...props} />
      <select
        aria-label={`Add to ${label}`}
        onKeyDown={onKeyDown}
        onPointerDown={() => (isBrowsing.current = false)}
        onChange={(event) => isBrowsing.current || add(event.currentTarget)}
        onBlur={(event) => add(event.currentTarget)}
      >
        <option value="">Add…</option>
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </div>
  );
}

export function IntervalControl(props: ControlProps): JSX.Element {
  const { binding, draft } = props;
  const [low = "", high = ""] = membersOf(draft.value ?? binding.value).map(asText);
  if (typeof (draft.value ?? binding.value) === "string") return <TextControl {...props} />;

  const type = (...ends: string[]): void =>
    binding.type(
      ends,
      ends.map((end) => end.trim()),
    );

  return (
    <div class="joined" onFocusOut={draft.settle}>
      <input {...common(props)} value={low} onInput={(event) => type(event.currentTarget.value, high)} />
      <span>and</span>
      <input
        id={`${binding.id}high`}
        aria-label="and"
        value={high}
        onInput={(event) => type(low, event.currentTarget.value)}
      />
    </div>
  );
}
