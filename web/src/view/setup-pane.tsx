import type { JSX } from "preact";
import type { Message } from "../core/types";
import { DesignForm } from "../forms/design";
import { FightForm } from "../forms/fight";
import { GearForm } from "../forms/gear";
import { RulesForm } from "../forms/rules";
import { held, idOf } from "../state/edit";
import { messages } from "../state/live";
import { obstacle, outlinedWork } from "../state/outline";
import { pane, tab, TABS, tabWith, type Tab } from "../state/screen";
import { Editor, sought } from "./editor";
import { Tabs } from "./tabs";

const PANELS = { Fight: FightForm, Rules: RulesForm, Gear: GearForm, Design: DesignForm, Text: Editor };

function tabOf({ path, stretch }: Message): Tab | undefined {
  if (path) return tabWith(path[0]) ?? "Fight";
  return stretch ? "Text" : undefined;
}

export function canShow(message: Message): boolean {
  return tabOf(message) !== undefined;
}

function showInText(message: Message | undefined): void {
  tab.value = "Text";
  sought.value = message;
}

/** Takes the keyboard to the field that a message is about, or else to its place in the text. */
export function showPlaceOf(message: Message): void {
  pane.value = "setup";
  if (tab.value !== "Text" || !message.stretch) tab.value = tabOf(message) ?? "Text";

  requestAnimationFrame(() => {
    const path = message.path ?? [];
    const ids = path
      .map((_, cut) => idOf(path.slice(0, path.length - cut)))
      .flatMap((id) => [id, `${id}card`]);
    const field = ids.map((id) => document.getElementById(id)).find(Boolean);

    if (field) field.focus();
    else showInText(message);
  });
}

function NoForms(): JSX.Element {
  return (
    <div class="empty">
      <p>
        {obstacle.value === "too large"
          ? "This scenario is too large for the forms."
          : "The forms cannot show the scenario until its text is mended."}
      </p>
      <button type="button" class="primary" onClick={() => showInText(messages.value[0])}>
        Go to the text
      </button>
    </div>
  );
}

export function SetupPane(): JSX.Element {
  const faulty = [...held.value, ...messages.value].filter((message) => message.isError).map(tabOf);
  const options = TABS.map(({ name }) => ({ id: name, name, hasErrors: faulty.includes(name) }));
  const Panel = obstacle.value && tab.value !== "Text" ? NoForms : PANELS[tab.value];

  return (
    <section class="setup" aria-label="Set-up">
      <Tabs
        label="Set-up"
        panel="form"
        options={options}
        chosen={tab.value}
        choose={(id) => (tab.value = id as Tab)}
      />
      <div
        class="panel"
        id="form"
        role="tabpanel"
        aria-label={tab.value}
        key={`${outlinedWork.value} ${tab.value}`}
      >
        <Panel />
      </div>
    </section>
  );
}
