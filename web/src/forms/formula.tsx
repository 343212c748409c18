// A formula's field, which offers the words that it may have as she types.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { outline } from "../state/outline";
import { TextControl, type ControlProps } from "./controls";

const GRAMMAR = ["if", "else", "and", "or", "not", "min(", "max(", "true", "false"];
const WORD_AT_END = /(?<![\p{L}\p{N}_])\p{L}[\p{L}\p{N}_]*$/u;

/** In the library's list, a `*` stands for the name of any counter. */
function wordsOf(values: string[]): string[] {
  const spelled = (value: string): string[] =>
    value.includes("*") ? outline.value.counters.map((name) => value.replace("*", () => name)) : [value];

  return [...values.flatMap(spelled), ...GRAMMAR];
}

/** Those that begin as she has begun, and then a foe's. With nothing begun, all. */
function completions(begun: string, words: string[]): string[] {
  const start = begun.toLowerCase();
  const fitting = [start, `foe_${start}`].flatMap((start) => words.filter((word) => word.startsWith(start)));

  return words.includes(start) ? [] : [...new Set(fitting)];
}

interface Offer {
  before: string;
  after: string;
  words: string[];
  chosen: number;
}

export function FormulaControl(props: ControlProps & { values: string[] }): JSX.Element {
  const { binding, label, values } = props;
  const [offer, setOffer] = useState<Offer>();
  const holder = useRef<HTMLDivElement>(null);
  const list = `${binding.id}words`;

  useLayoutEffect(() => {
    holder.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [offer]);

  const input = (): HTMLInputElement => holder.current?.querySelector("input") as HTMLInputElement;

  const makeOffer = (isAsked: boolean): void => {
    const { value, selectionEnd } = input();
    const caret = selectionEnd ?? value.length;
    const begun = WORD_AT_END.exec(value.slice(0, caret))?.[0] ?? "";

    const words = begun || isAsked ? completions(begun, wordsOf(values)) : [];
    const before = value.slice(0, caret - begun.length);
    setOffer(words.length > 0 ? { before, after: value.slice(caret), words, chosen: 0 } : undefined);
  };

  const take = ({ before, after }: Offer, word: string): void => {
    const text = before + word + after;
    const caret = (before + word).length;

    input().value = text;
    input().setSelectionRange(caret, caret);
    binding.type(text, text.trim());
    setOffer(undefined);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];

    if (by && offer) {
      setOffer({ ...offer, chosen: (offer.chosen + by + offer.words.length) % offer.words.length });
    } else if (by) {
      makeOffer(true);
    } else if (event.key === "Enter" && offer) {
      take(offer, offer.words[offer.chosen] ?? "");
    } else {
      setOffer(undefined);
      return;
    }
    event.preventDefault();
  };

  const aria = {
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list,
    "aria-expanded": offer !== undefined,
    "aria-activedescendant": offer && `${list}${offer.chosen}`,
  } as const;

  return (
    <div class="formula" ref={holder} onInput={() => makeOffer(false)} onFocusOut={() => setOffer(undefined)}>
      <TextControl {...props} isCode onKeyDown={onKeyDown} aria={aria} />

      {/* A press on the list must leave the caret in the field. */}
      <ul
        id={list}
        role="listbox"
        aria-label={`Words for ${label}`}
        hidden={!offer}
        onMouseDown={(event) => event.preventDefault()}
      >
        {offer?.words.map((word, place) => (
          <li
            key={word}
            id={`${list}${place}`}
            role="option"
            aria-selected={place === offer.chosen}
            onClick={() => take(offer, word)}
          >
            {word}
          </li>
        ))}
      </ul>
    </div>
  );
}
