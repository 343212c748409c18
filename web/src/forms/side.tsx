// A side, and its members.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Change, Message } from "../core/types";
import { edit } from "../state/edit";
import { outline } from "../state/outline";
import { drafts } from "../state/work";
import { Messages } from "../view/messages";
import { ownText } from "./draft";
import { Fields, fieldsWithin } from "./fields";
import { AddButton, apply, Card, topField } from "./parts";
import { isTable, kept, table, type Spot } from "./spot";
import { plainField, Row } from "./row";

const FIRST = [
  "name",
  "count",
  "str",
  "dex",
  "end",
  "weapon",
  "skill",
  "armor",
  "strategy",
  "tactic",
  "upp",
  "skills",
  "weapons",
  "qualities",
];

const ROLLED = "rolled";

export const AVERAGE_FIGHTER = table({ upp: "777777" });

function Member({ spot, title }: { spot: Spot; title: string }): JSX.Element {
  // The library leaves a stat block as text only if it cannot read it.
  if (!isTable(spot.value) || spot.id in drafts.value) {
    return (
      <Card title={title} spot={spot} isQuiet>
        <Row field={plainField("block", "Stat block")} binding={kept(spot)} />
      </Card>
    );
  }

  return (
    <Card title={spot.at("name").text || title} spot={spot}>
      <Fields spot={spot} fields={fieldsWithin(topField("a"))} first={FIRST} />
      {spot.at("upp").text !== ROLLED && (
        <small>
          A score can be dice, such as 1D+6.{" "}
          <button type="button" class="link" onClick={() => spot.at("upp").pick(ROLLED)}>
            Roll him up for each fight
          </button>
        </small>
      )}
    </Card>
  );
}

function StatBlock({ side, close }: { side: Spot; close: () => void }): JSX.Element {
  const { text: block = "", setText: setBlock } = ownText(`${side.id}block`);
  const [tried, setTried] = useState<{ block: string; messages: Message[] }>();
  const { roster } = outline.value;

  const messages = tried?.messages ?? [];
  const isWarned = tried?.block === block && !messages.some((message) => message.isError);

  const take = async (change: Change): Promise<void> => {
    const messages = await edit([change], { isWary: !isWarned });
    if (messages.some((message) => message.isError || !isWarned)) setTried({ block, messages });
    else close();
  };

  return (
    <div class="card paste">
      <label for={`${side.id}block`}>A stat block or several, as a book or a forum prints them</label>
      <textarea
        id={`${side.id}block`}
        rows={3}
        value={block}
        placeholder="Ana 9A8777 Cutlass-2, jack"
        onInput={(event) => setBlock(event.currentTarget.value)}
      />
      {roster.length > 0 && (
        <select aria-label="From the roster" onChange={(event) => setBlock(event.currentTarget.value)}>
          <option value="">From the roster…</option>
          {roster.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <Messages messages={messages} />
      {isWarned && <p>Mend that, or press the button again to take it as it is.</p>}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => void take(side.setting({ block }))}>
          Replace the side
        </button>
        <button type="button" onClick={() => void take(side.appending({ block }))}>
          Add to the side
        </button>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
    </div>
  );
}

export function Side({ spot, side }: { spot: Spot; side: "a" | "b" }): JSX.Element {
  const { text: block, setText } = ownText(`${spot.id}block`);
  const holder = useRef<HTMLDivElement>(null);

  const open = (): void => {
    setText(block ?? "");
    requestAnimationFrame(() => holder.current?.querySelector("textarea")?.focus());
  };

  const close = (): void => {
    setText(undefined);
    holder.current?.querySelector<HTMLElement>(":scope > .buttons > :last-child")?.focus();
  };

  return (
    <div class="side" data-side={side} ref={holder}>
      {spot.members.map((member, place) => (
        <Member key={place} spot={member} title={`Fighter ${place + 1}`} />
      ))}

      {block !== undefined && <StatBlock side={spot} close={close} />}
      <div class="buttons">
        <AddButton label="Add a fighter" onClick={() => apply(spot.appending(AVERAGE_FIGHTER))} />
        <AddButton label="Paste a stat block" onClick={open} />
      </div>
    </div>
  );
}
