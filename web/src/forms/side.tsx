// A side, and its members.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Change, Message } from "../core/types";
import { edit, outline } from "../state/outline";
import { Messages } from "../view/messages";
import { Fields, fieldsWithin } from "./fields";
import { AddButton, apply, Card, topField } from "./parts";
import { isTable, table, type Spot } from "./spot";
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

export const AVERAGE_FIGHTER = table({ upp: "777777" });

function Member({ spot, title }: { spot: Spot; title: string }): JSX.Element {
  // The library leaves a stat block as text only if it cannot read it.
  if (!isTable(spot.value)) {
    return (
      <div class="card fields">
        <Row field={plainField("block", "Stat block")} binding={spot} />
      </div>
    );
  }

  return (
    <Card title={spot.at("name").text || title} spot={spot}>
      <Fields spot={spot} fields={fieldsWithin(topField("a"))} first={FIRST} />
    </Card>
  );
}

function StatBlock({ side, close }: { side: Spot; close: () => void }): JSX.Element {
  const [block, setBlock] = useState("");
  const [messages, setMessages] = useState<Message[]>([]);
  const { roster } = outline.value;

  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => area.current?.focus(), []);

  const take = async (change: Change): Promise<void> => {
    const messages = await edit([change]);
    setMessages(messages);
    if (messages.length === 0) close();
  };

  return (
    <div class="card paste">
      <label for={`${side.id}block`}>A stat block, as a book or a forum prints it</label>
      <textarea
        id={`${side.id}block`}
        rows={3}
        value={block}
        placeholder="Ana 9A8777 Cutlass-2, jack"
        ref={area}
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
      {messages.length > 0 && !messages.some((it) => it.isError) && <p>It was taken in, but:</p>}
      <Messages messages={messages} />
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
  const [isPasting, setPasting] = useState(false);

  return (
    <div class="side" data-side={side}>
      {spot.members.map((member, place) => (
        <Member key={place} spot={member} title={`Fighter ${place + 1}`} />
      ))}

      {isPasting && <StatBlock side={spot} close={() => setPasting(false)} />}
      <div class="buttons">
        <AddButton label="Add a fighter" onClick={() => apply(spot.appending(AVERAGE_FIGHTER))} />
        <AddButton label="Paste a stat block" onClick={() => setPasting(true)} />
      </div>
    </div>
  );
}
