// The first tab: who fights, and how.

import type { JSX } from "preact";
import type { Change } from "../core/types";
import { catalogue } from "../state/catalogue";
import { tabWith } from "../state/screen";
import { Fields, fieldsWithin } from "./fields";
import { AddButton, apply, Card, Section, topField } from "./parts";
import { AVERAGE_FIGHTER, Side } from "./side";
import { Spot, table } from "./spot";

function Encounter({ spot, title, others }: { spot: Spot; title: string; others: Spot[] }): JSX.Element {
  const fields = fieldsWithin(topField("encounters"));

  // One encounter that has nothing but foes is a plain fight.
  const leavesSideB = others.length === 1 && others[0]?.cells.map(({ key }) => key).join() === "b";
  const afterwards: Change[] = leavesSideB ? [{ change: "end-adventure" }] : [];

  return (
    <Card title={spot.at("name").text || title} {...{ spot, afterwards }}>
      <Fields spot={spot} fields={fields} first={["name", "rest"]} elsewhere={["b"]} />
      <Side spot={spot.at("b")} side="b" />
    </Card>
  );
}

function Encounters({ top }: { top: Spot }): JSX.Element {
  const encounters = top.at("encounters");
  const add = (): void =>
    apply({ change: "begin-adventure" }, encounters.appending(table({ b: AVERAGE_FIGHTER })));
  const besides = (place: number): Spot[] => encounters.members.filter((_, other) => other !== place);

  return (
    <Section title="Encounters" about={topField("encounters").meaning}>
      {encounters.members.map((spot, place) => (
        <Encounter key={place} spot={spot} title={`Encounter ${place + 1}`} others={besides(place)} />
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
