// What a designer tries, and what she aims at.

import type { JSX } from "preact";
import { Fields, fieldsWithin } from "./fields";
import { AddButton, apply, Card, Namer, Section, topField } from "./parts";
import { Paths, PathsWithMessages } from "./paths";
import { Spot, table } from "./spot";

const VALUES = "0..4, or none, jack";
const EVEN_FIGHT = table({ that: "a_win", between: ["0.45", "0.55"] });

function Targets({ spot }: { spot: Spot }): JSX.Element {
  const fields = fieldsWithin(topField("expect"));

  return (
    <Section title="Targets" about="What Check holds the fight to, and what Tune aims at">
      {spot.members.map((target, place) => (
        <Card key={place} title={`Target ${place + 1}`} spot={target}>
          <Fields spot={target} fields={fields} elsewhere={["where"]} />
          <PathsWithMessages spot={target.at("where")} add="Only where" example="its value" />
        </Card>
      ))}
      <AddButton label="Add a target" onClick={() => apply(spot.appending(EVEN_FIGHT))} />
    </Section>
  );
}

function Variants({ spot }: { spot: Spot }): JSX.Element {
  return (
    <Section title="Variants" about="Named bundles of changes, for Compare to set side by side">
      {spot.cells.map(({ key, written }) => (
        <Card key={key} title={written} spot={spot.at(key)}>
          <Paths spot={spot.at(key)} add="Change a key" example="its value" />
        </Card>
      ))}
      <Namer label="Add a variant" placeholder="its name" add={(name) => spot.at(name).creating(table({}))} />
    </Section>
  );
}

export function DesignForm(): JSX.Element {
  const top = Spot.top();

  return (
    <>
      <Section title="Vary" about={topField("vary").meaning}>
        <PathsWithMessages spot={top.at("vary")} add="Vary a key" example={VALUES} />
      </Section>
      <Variants spot={top.at("variants")} />
      <Targets spot={top.at("expect")} />
      <Section title="Knobs" about="Keys, and the values that Tune may give them">
        <PathsWithMessages spot={top.at("knobs")} add="Add a knob" example={VALUES} />
      </Section>
    </>
  );
}
