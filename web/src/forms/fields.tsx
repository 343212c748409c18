// The fields of one table of the scenario.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Field } from "../core/types";
import { outline } from "../state/outline";
import { drafts } from "../state/work";
import { IconButton } from "../view/icon";
import { Each } from "./each";
import { apply } from "./parts";
import { plainField, Row } from "./row";
import { Spot } from "./spot";

export function matters(field: Field): boolean {
  return field.methods.some((method) => outline.value.methods.includes(method));
}

export function fieldsWithin(field: Field | undefined): Field[] {
  return field && "fields" in field ? field.fields : [];
}

function namesFor(key: string, likes?: string[]): string[] | undefined {
  const { weapons, armors, strategies, tactics, counters } = outline.value;
  const names = {
    weapon: weapons,
    armor: armors,
    strategy: strategies,
    tactic: tactics,
    counter: counters,
    "paid-from": [...counters, "offence", "defence"],
    like: likes,
  };
  return new Map(Object.entries(names)).get(key);
}

/** It is a table for things of which the scenario has none. */
function lacksNames(field: Field): boolean {
  return field.control === "each" && namesFor(field.noun)?.length === 0;
}

interface FieldsProps {
  spot: Spot;
  fields: Field[];
  /** These come first, and the others are behind a button unless they are set. Left out: all are shown. */
  first?: string[];
  /** Keys of the table that something else shows. */
  elsewhere?: string[];
  /** What `like` may name. */
  likes?: string[];
}

export function Fields({ spot, fields, first, elsewhere = [], likes }: FieldsProps): JSX.Element {
  const [showsAll, setShowsAll] = useState(!first);
  // A field that is emptied must not vanish under the cursor.
  const everSet = useRef(new Set<string>());
  const isInUse = ({ key }: Field): boolean => spot.at(key).id in drafts.value || spot.at(key).isVaried;
  [...spot.cells, ...fields.filter(isInUse)].forEach(({ key }) => everSet.current.add(key));

  const own = fields.filter((field) => !elsewhere.includes(field.key));
  const leading = (first ?? []).flatMap((key) => own.filter((field) => field.key === key));
  const isOffered = (field: Field): boolean => matters(field) && !lacksNames(field);
  const all = [...new Set([...leading, ...own])].filter((it) => isOffered(it) || everSet.current.has(it.key));
  const always = all.filter((field) => leading.includes(field) || everSet.current.has(field.key));

  const known = [...fields.map((field) => field.key), ...elsewhere];
  const strays = spot.cells.filter((cell) => !known.includes(cell.key));

  const row = (field: Field): JSX.Element => {
    if (field.control === "each") {
      const suggestions = namesFor(field.noun);
      return <Each key={field.key} spot={spot.at(field.key)} {...{ field, suggestions }} />;
    }

    const { path, value, usual } = spot.at(field.key);
    const binding = new Spot(path, value, usual ?? field.usual ?? undefined);
    const names = namesFor(field.key, likes);
    return <Row key={field.key} {...{ field, binding, names }} isTerse={!showsAll} />;
  };

  return (
    <div class={showsAll ? "fields told" : "fields"}>
      {(showsAll ? all : always).map(row)}

      {strays.map(({ key, written }) => (
        <Row key={key} field={plainField(key, written)} binding={spot.at(key)}>
          <IconButton
            name="remove"
            label={`Remove ${written}`}
            onClick={() => apply(spot.at(key).removing())}
          />
        </Row>
      ))}

      {first && (
        <button
          type="button"
          class="link more"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Show less" : always.length < all.length ? "More, with meanings" : "Show meanings"}
        </button>
      )}
    </div>
  );
}
