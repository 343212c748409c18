// A field: its label, its control, what it means, and what is wrong with it.

import type { ComponentChildren, JSX } from "preact";
import type { Choice, Field } from "../core/types";
import { outline } from "../state/outline";
import { tab } from "../state/screen";
import { Marked, Messages, unmarked } from "../view/messages";
import * as controls from "./controls";
import { draftOf } from "./draft";
import { FormulaControl } from "./formula";
import type { Binding } from "./spot";

const YES_OR_NO: Choice[] = [
  { word: "true", label: "yes", about: "" },
  { word: "false", label: "no", about: "" },
];

/** A field for a key that the library's table does not have. */
export function plainField(key: string, label: string): Field {
  return {
    control: "text",
    key,
    label,
    meaning: "",
    methods: [],
    usual: null,
    isAssumed: false,
    varies: false,
  };
}

interface ControlProps extends controls.ControlProps {
  field: Field;
  names?: string[];
}

function Control({ field, names, ...props }: ControlProps): JSX.Element {
  const { qualities, methods } = outline.value;

  if (names && field.control === "text") {
    const choices = names.map((word) => ({ word, label: word, about: "" }));
    return <controls.ChoiceControl {...props} choices={choices} isOpenEnded />;
  }
  if (field.key === "qualities") return <controls.ListControl {...props} names={qualities} />;

  switch (field.control) {
    case "number":
      return <controls.NumberControl {...props} low={field.low} high={field.high} />;
    case "flag":
      return <controls.ChoiceControl {...props} choices={YES_OR_NO} />;
    case "choice":
      return <controls.ChoiceControl {...props} choices={field.choices} />;
    case "choices": {
      const inForce = field.key === "method" ? methods : undefined;
      return <controls.ChoicesControl {...props} choices={field.choices} inForce={inForce} />;
    }
    case "interval":
      return <controls.IntervalControl {...props} />;
    case "formula":
      return <FormulaControl {...props} values={field.values} />;
    default:
      return <controls.TextControl {...props} />;
  }
}

export interface RowProps {
  field: Field;
  binding: Binding;
  /** What it can be picked from. */
  names?: string[];
  /** Its meaning is left to a tooltip. */
  isTerse?: boolean;
  children?: ComponentChildren;
}

export function Row({ field, binding, names, isTerse, children }: RowProps): JSX.Element {
  const draft = draftOf(binding);
  const messages = draft.refusal.length > 0 ? draft.refusal : binding.messages;

  return (
    <>
      <div
        class="row"
        data-control={field.control}
        data-key={field.key}
        data-set={binding.value !== undefined}
        title={isTerse ? unmarked(field.meaning) : undefined}
      >
        <label for={binding.id}>
          {field.label} {field.isAssumed && <mark title="No source settles this">assumed</mark>}
        </label>
        <div class="control">
          <Control field={field} names={names} binding={binding} draft={draft} label={field.label} />
          {children}
        </div>
        <small id={`${binding.id}about`} hidden={isTerse}>
          <Marked text={field.meaning} />
        </small>
      </div>
      <Messages messages={messages} />
      {binding.isVaried && (
        <small class="varied">
          {field.label} is varied, so the values under{" "}
          <button type="button" class="link" onClick={() => (tab.value = "Design")}>
            Design
          </button>{" "}
          count, and this one does not.
        </small>
      )}
    </>
  );
}
