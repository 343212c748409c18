import type { JSX } from "preact";
import type { Field } from "../core/types";
import { outline } from "../state/outline";
import { Messages } from "../view/messages";
import { Fields, fieldsWithin } from "./fields";
import { Named } from "./named";
import { Section, topField } from "./parts";
import { plainField } from "./row";
import { Spot } from "./spot";

const EFFECTS = ["attack-dm", "damage-dm", "damage-dice"];

/** A strategy may have a condition for each paid rule. */
function paidConditions(): Field[] {
  const { paid, methods } = outline.value;

  return paid.map(({ key, name, values }) => ({
    ...plainField(key, name),
    control: "formula",
    meaning: `When he pays for ${name}`,
    usual: "true",
    methods,
    values,
  }));
}

export function RulesForm(): JSX.Element {
  const settings = Spot.top().at("rules");

  return (
    <>
      <Named of="house-rules" add="Add a house rule" first={["on", "n", ...EFFECTS]} />
      <Named of="qualities" add="Add a quality" first={EFFECTS} known={outline.value.qualities} />
      <Named of="counters" add="Add a counter" />
      <Named of="strategies" add="Add a strategy" more={paidConditions()} />
      <Named of="tactics" add="Add a tactic" known={outline.value.tactics} />

      <Section title="Settings" about="Those that matter under the methods that you have chosen">
        <Messages messages={settings.ownMessages} />
        <Fields spot={settings} fields={fieldsWithin(topField("rules"))} />
      </Section>
    </>
  );
}
