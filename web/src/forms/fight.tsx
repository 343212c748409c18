// The first tab: who fights, and how.

import type { JSX } from "preact";
import { catalogue } from "../state/catalogue";
import { tabWith } from "../state/screen";
import { Fields, fieldsWithin } from "./fields";
import { AddButton, apply, Card, Section, topField } from "./parts";
import { AVERAGE_FIGHTER, Side } from "./side";
import { Spot, table } from "./spot";

function Encounter({ spot, title }: { spot: Spot; title: string }): JSX.Element {
  const fields = fieldsWithin(topField("encounters"));

  return (
    <Card title={spot.at("name").text || title} spot={spot}>
      <Fields spot={spot} fields={fields} first={["name", "rest"]} elsewhere={["b"]} />
      <Side spot={spot.at("b")} side="b" />
    </Card>
  );
}

function Encounters({ top }: { top: Spot }): JSX.Element {
  const encounters = top.at("encounters");
  const foes = top.at("b");

  // An adventure has no side b, so its foes become the first encounter.
  const add = (): void => {
    const moved =
      foes.value === undefined ? [] : [encounters.appending(table({ b: foes.value })), foes.removing()];
    apply(...moved, encounters.appending(table({ b: AVERAGE_FIGHTER })));
  };

  return (
    <Section title="Encounters" about={topField("encounters").meaning}>
      {encounters.members.map((spot, place) => (
        <Encounter key={place} spot={spot} title={`Encounter ${place + 1}`} />
      ))}
      <AddButton label="Add an encounter" onClick={add} />
    </Section>
  );
}

export function FightForm(): JSX.Element {
  const top = Spot.top();
  const elsewhere = catalogue.fields.map((field) => field.key).filter(tabWith);
  const hasSideB = top.at("b").value !== undefined || top.at("encounters").value === undefined;

  return (
    <>
      <Fields
        spot={top}
        fields={catalogue.fields}
        first={["title", "method", "range"]}
        elsewhere={elsewhere}
      />
      <Section title="Side a">
        <Side spot={top.at("a")} side="a" />
      </Section>
      {hasSideB && (
        <Section title="Side b">
          <Side spot={top.at("b")} side="b" />
        </Section>
      )}
      <Encounters top={top} />
    </>
  );
}
