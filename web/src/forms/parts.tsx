// What the forms are framed in.

import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Refusal } from "../core/refusal";
import type { Change, Field, Message } from "../core/types";
import { catalogue } from "../state/catalogue";
import { edit } from "../state/edit";
import { complain } from "../state/notices";
import { Icon, IconButton } from "../view/icon";
import { Marked, Messages } from "../view/messages";
import { ownText } from "./draft";
import type { Spot } from "./spot";

export function topField(key: string): Field {
  const field = catalogue.fields.find((field) => field.key === key);
  if (!field) throw new Error(`a scenario has no key ${key}`);
  return field;
}

/** For a button, which has no field to put a message beside. */
export function apply(...changes: Change[]): void {
  void edit(changes).then((messages) => {
    if (messages.some((message) => message.isError)) complain("Nothing was changed.", new Refusal(messages));
  });
}

interface SectionProps {
  title: string;
  about?: string;
  children: ComponentChildren;
}

export function Section({ title, about, children }: SectionProps): JSX.Element {
  return (
    <section class="section" aria-label={title}>
      <h2>{title}</h2>
      {about && (
        <p class="about">
          <Marked text={about} />
        </p>
      )}
      {children}
    </section>
  );
}

interface CardProps extends SectionProps {
  spot: Spot;
  /** What else is done when it is removed. */
  afterwards?: Change[];
  /** A field within it shows its messages. */
  isQuiet?: boolean;
}

/** One member of a list or of a table, which can be removed. */
export function Card({ title, spot, afterwards = [], isQuiet, children }: CardProps): JSX.Element {
  const remove = (event: MouseEvent): void => {
    // The button is about to go, and the keyboard's place with it.
    const section = (event.currentTarget as HTMLElement).closest("section");
    section?.setAttribute("tabindex", "-1");
    section?.focus({ preventScroll: true });

    apply(spot.removing(), ...afterwards);
  };

  return (
    <div class="card" role="group" aria-label={title} id={`${spot.id}card`} tabIndex={-1}>
      <header>
        <h3>{title}</h3>
        <IconButton name="remove" label={`Remove ${title}`} onClick={remove} />
      </header>
      {!isQuiet && <Messages messages={spot.ownMessages} />}
      {children}
    </div>
  );
}

export function AddButton({ label, onClick }: { label: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="add" onClick={onClick}>
      <Icon name="plus" /> {label}
    </button>
  );
}

interface NamerProps {
  /** Such as "Add a weapon". */
  label: string;
  placeholder: string;
  suggestions?: string[];
  add: (name: string) => Change;
}

/** Adds something that goes by a name. */
export function Namer({ label, placeholder, suggestions = [], add }: NamerProps): JSX.Element {
  const { text: name = "", setText } = ownText(JSON.stringify(add("")));
  const [messages, setMessages] = useState<Message[]>([]);
  const list = useId();

  const submit = async (): Promise<void> => {
    const messages = await edit([add(name.trim())]);
    setMessages(messages);
    if (messages.length === 0) setText(undefined);
  };

  const onSubmit = (event: Event): void => {
    event.preventDefault();
    void submit();
  };

  return (
    <form class="namer" onSubmit={onSubmit}>
      <div class="joined">
        <input
          aria-label={`${label}: ${placeholder}`}
          {...{ placeholder, list }}
          value={name}
          pattern=".*\S.*"
          required
          autocomplete="off"
          autocapitalize="off"
          onInput={(event) => setText(event.currentTarget.value || undefined)}
        />
        <button class="add">
          <Icon name="plus" /> {label}
        </button>
      </div>
      <datalist id={list}>
        {suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      <Messages messages={messages} />
    </form>
  );
}
