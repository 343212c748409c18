// The questions, and the options of the one that is asked.

import type { JSX } from "preact";
import type { Field, Question } from "../core/types";
import { Row } from "../forms/row";
import { asText, type Binding } from "../forms/spot";
import { catalogue } from "../state/catalogue";
import { messages } from "../state/live";
import { changeSetup, chooseQuestion, setup } from "../state/work";
import { Tabs } from "./tabs";

function flag(question: Question, { key }: Field): Binding {
  const id = `${question.id}--${key}`;

  const set: Binding["set"] = (value) => {
    const { options } = setup.value;
    const others = Object.entries(options[question.id] ?? {}).filter(([other]) => other !== key);
    const flags = Object.fromEntries(value === undefined ? others : [...others, [key, asText(value) ?? ""]]);

    changeSetup({ options: { ...options, [question.id]: flags } }, id);
    return Promise.resolve([]);
  };

  const value = setup.value.options[question.id]?.[key];
  return { id, value, set, messages: messages.value.filter((it) => it.flag === key) };
}

function Switch({ field, binding }: { field: Field; binding: Binding }): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={binding.value !== undefined}
        onChange={(event) => void binding.set(event.currentTarget.checked ? "true" : undefined)}
      />
      <span>
        {field.label} <small>{field.meaning}</small>
      </span>
    </label>
  );
}

export function Questions(): JSX.Element {
  const { question, run } = setup.value;
  const chosen = run ? undefined : question;

  return (
    <Tabs
      label="Question"
      panel="answer"
      options={catalogue.questions}
      {...{ chosen }}
      choose={chooseQuestion}
    />
  );
}

export function Options(): JSX.Element | null {
  const question = catalogue.questions.find(({ id }) => id === setup.value.question);
  if (!question || setup.value.run) return null;

  const given = Object.keys(setup.value.options[question.id] ?? {});

  return (
    <details class="options" key={question.id}>
      <summary>
        <span class="about">{question.about}</span>
        <span class="link">Options{given.length > 0 && `: ${given.join(", ")}`}</span>
      </summary>
      <div class="fields told">
        {question.options.map((field) => {
          const Control = field.control === "flag" ? Switch : Row;
          return <Control key={field.key} field={field} binding={flag(question, field)} />;
        })}
      </div>
    </details>
  );
}
