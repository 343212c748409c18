// The questions, and the options of the one that is asked.

import type { JSX } from "preact";
import type { Field, Question, Value } from "../core/types";
import { Row } from "../forms/row";
import { asText, type Binding } from "../forms/spot";
import { catalogue } from "../state/catalogue";
import { messages } from "../state/live";
import { changeSetup, chooseQuestion, setup } from "../state/work";
import { Marked } from "./messages";
import { Tabs } from "./tabs";

function flag(question: Question, { key }: Field): Binding {
  const id = `${question.id}--${key}`;

  const set = (value: Value | undefined): void => {
    const { options } = setup.value;
    const others = Object.entries(options[question.id] ?? {}).filter(([other]) => other !== key);
    const flags = Object.fromEntries(value ? [...others, [key, asText(value) ?? ""]] : others);

    changeSetup({ options: { ...options, [question.id]: flags } }, id);
  };

  const value = setup.value.options[question.id]?.[key];
  return { id, value, type: set, pick: set, messages: messages.value.filter((it) => it.flag === key) };
}

function Switch({ field, binding }: { field: Field; binding: Binding }): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={binding.value !== undefined}
        onChange={(event) => binding.pick(event.currentTarget.checked ? "true" : undefined)}
      />
      <span>
        {field.label}{" "}
        <small>
          <Marked text={field.meaning} />
        </small>
      </span>
    </label>
  );
}

/** For each topic, the question that she last asked about it. */
const lastAsked = new Map<string, string>();

export function Questions(): JSX.Element {
  const { question, run } = setup.value;
  const { topics, questions } = catalogue;

  const topic = topics.find((topic) => topic.questions.includes(question));
  const within = (topic?.questions ?? []).flatMap((id) => questions.filter((it) => it.id === id));
  if (topic) lastAsked.set(topic.name, question);

  const chooseTopic = (name: string): void =>
    chooseQuestion(lastAsked.get(name) ?? topics.find((it) => it.name === name)?.questions[0] ?? question);

  return (
    <>
      <Tabs
        label="Topic"
        panel="answer"
        options={topics.map(({ name, questions: ids }) => ({ id: name, name, about: namesOf(ids) }))}
        chosen={topic?.name}
        choose={chooseTopic}
      />
      <Tabs
        label="Question"
        panel="answer"
        options={within}
        chosen={run ? undefined : question}
        choose={chooseQuestion}
      />
    </>
  );
}

function namesOf(ids: string[]): string {
  return ids.map((id) => catalogue.questions.find((question) => question.id === id)?.name).join(", ");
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
