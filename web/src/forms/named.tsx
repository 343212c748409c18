// Tables that go by name: house rules, qualities, counters, strategies and gear.

import type { JSX } from "preact";
import type { Field } from "../core/types";
import { Messages } from "../view/messages";
import { Fields, fieldsWithin, matters } from "./fields";
import { Card, Namer, Section, topField } from "./parts";
import { Spot, table } from "./spot";

interface NamedProps {
  /** Its key at the top of the scenario. */
  of: string;
  add: string;
  first?: string[];
  /** Those that there are already. One can be amended, or be what a new one is like. */
  known?: string[];
  /** Fields that the scenario itself gives them. */
  more?: Field[];
}

export function Named({ of, add, first, known, more = [] }: NamedProps): JSX.Element | null {
  const field = topField(of);
  const spot = Spot.top().at(of);
  if (!matters(field) && spot.value === undefined) return null;

  return (
    <Section title={field.label} about={field.meaning}>
      <Messages messages={spot.ownMessages} />
      {spot.cells.map(({ key, written }) => (
        <Card key={key} title={written} spot={spot.at(key)}>
          <Fields
            spot={spot.at(key)}
            fields={[...fieldsWithin(field), ...more]}
            first={first}
            likes={known}
          />
        </Card>
      ))}
      <Namer
        label={add}
        placeholder="its name"
        suggestions={known}
        add={(name) => spot.at(name).creating(table({}))}
      />
    </Section>
  );
}
