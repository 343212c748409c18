// Tables whose keys are the paths of other keys, such as `a.skill`.

import type { JSX } from "preact";
import type { Field } from "../core/types";
import { catalogue } from "../state/catalogue";
import { IconButton } from "../view/icon";
import { Messages } from "../view/messages";
import { fieldsWithin, matters } from "./fields";
import { apply, Namer } from "./parts";
import { plainField, Row } from "./row";
import { isTable, kept, Spot } from "./spot";

function pathsOf(field: Field, spot: Spot): string[] {
  const within = fieldsWithin(field).filter((inner) => inner.varies && matters(inner));
  const under = (prefix: string): string[] => within.map((inner) => `${prefix}.${inner.key}`);

  switch (field.control) {
    case "side":
    case "table":
      return under(field.key);
    case "tables":
      return spot.members.flatMap((_, place) => under(`${field.key}.${place + 1}`));
    case "by-name":
      return spot.cells.flatMap((cell) => under(`${field.key}.${cell.written}`));
    default:
      return [field.key];
  }
}

function suggestions(): string[] {
  const fields = catalogue.fields.filter((field) => field.varies && matters(field));
  return fields.flatMap((field) => pathsOf(field, Spot.top().at(field.key)));
}

/** A path may be written as one key, or as tables within tables. */
function leaves(spot: Spot, above: string[] = []): { path: string; spot: Spot }[] {
  return spot.cells.flatMap(({ key, written, value }) => {
    const steps = [...above, written];
    return isTable(value) ? leaves(spot.at(key), steps) : [{ path: steps.join("."), spot: spot.at(key) }];
  });
}

interface PathsProps {
  spot: Spot;
  add: string;
  /** Of a value. */
  example: string;
}

export function Paths({ spot, add, example }: PathsProps): JSX.Element {
  return (
    <div class="fields paths">
      {leaves(spot).map(({ path, spot }) => (
        <Row key={spot.id} field={plainField(path, path)} binding={kept(spot, example)}>
          <IconButton name="remove" label={`Remove ${path}`} onClick={() => apply(spot.removing())} />
        </Row>
      ))}
      <Namer
        label={add}
        placeholder="a key, such as a.skill"
        suggestions={suggestions()}
        add={(path) => spot.at(path).creating("")}
      />
    </div>
  );
}

export function PathsWithMessages(props: PathsProps): JSX.Element {
  return (
    <>
      <Messages messages={props.spot.ownMessages} />
      <Paths {...props} />
    </>
  );
}
