// A table with a formula or a number for each of some things, such as the weapons that a tactic uses.

import type { JSX } from "preact";
import type { Field } from "../core/types";
import { IconButton } from "../view/icon";
import { Marked, Messages } from "../view/messages";
import { apply, Namer } from "./parts";
import { plainField, Row } from "./row";
import { kept, type Spot } from "./spot";

interface EachProps {
  field: Extract<Field, { control: "each" }>;
  spot: Spot;
  suggestions?: string[];
}

export function Each({ field, spot, suggestions }: EachProps): JSX.Element {
  const row = (key: string, written: string): JSX.Element => {
    const label = `${field.label} ${written}`;
    const plain = plainField(key, label);
    const own: Field = field.values ? { ...plain, control: "formula", values: field.values } : plain;

    return (
      <Row key={key} field={own} binding={kept(spot.at(key))}>
        <IconButton name="remove" label={`Remove ${label}`} onClick={() => apply(spot.at(key).removing())} />
      </Row>
    );
  };

  return (
    <div class="each" role="group" aria-label={field.label} id={spot.id} tabIndex={-1}>
      <small>
        {field.label}: <Marked text={field.meaning} />
      </small>
      <Messages messages={spot.ownMessages} />
      {spot.cells.map(({ key, written }) => row(key, written))}
      <Namer
        label={`Add a ${field.noun}`}
        placeholder="its name"
        suggestions={suggestions}
        add={(name) => spot.at(name).creating("")}
      />
    </div>
  );
}
