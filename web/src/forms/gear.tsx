// Weapons and armors, and the files that they and the fighters may come from.

import type { JSX } from "preact";
import { edit } from "../state/edit";
import { outline } from "../state/outline";
import { scenario } from "../state/work";
import { FileButton } from "../view/drop";
import { IconButton } from "../view/icon";
import { Messages } from "../view/messages";
import { Named } from "./named";
import { Section, topField } from "./parts";
import { Spot } from "./spot";

const CHART_KEYS = ["weapons-file", "armor-file"];

function charts(): { key: string; spot: Spot }[] {
  const top = Spot.top();
  return CHART_KEYS.flatMap((key) => top.at(key).members.map((spot) => ({ key, spot })));
}

/** The file goes too, so that it is not sent on unseen. */
function remove(name: string): void {
  const naming = charts().filter(({ spot }) => spot.text === name);
  const changes = naming.reverse().map(({ spot }) => spot.removing());

  const { files, roster } = scenario.value;
  const rest = {
    files: files.filter((file) => file.name !== name),
    roster: roster === name ? undefined : roster,
  };
  void edit(changes, { also: rest });
}

function FileLine({ name }: { name: string }): JSX.Element {
  const naming = charts().filter(({ spot }) => spot.text === name);
  const uses = naming.map(({ key }) => topField(key).label.toLowerCase());
  if (scenario.value.roster === name) uses.push("roster");

  return (
    <li>
      <div class="joined">
        <span>
          {name} <small>{uses.join(", ")}</small>
        </span>
        <IconButton name="remove" label={`Remove ${name}`} onClick={() => remove(name)} />
      </div>
      <Messages messages={naming.flatMap(({ spot }) => spot.ownMessages)} />
    </li>
  );
}

export function GearForm(): JSX.Element {
  const { weapons, armors } = outline.value;
  const names = [...scenario.value.files.map((file) => file.name), ...charts().map(({ spot }) => spot.text)];

  return (
    <>
      <Named
        of="weapons"
        add="Add a weapon"
        first={["like", "damage", "price", "qualities"]}
        known={weapons}
      />
      <Named of="armors" add="Add an armor" first={["like", "av", "price", "qualities"]} known={armors} />

      <Section
        title="Files"
        about="Charts of weapons or armors, and a roster of characters, from a spreadsheet"
      >
        <ul class="files">
          {[...new Set(names)].map((name) => (
            <FileLine key={name} name={name} />
          ))}
        </ul>
        <FileButton label="Bring a chart or a roster" />
      </Section>
    </>
  );
}
