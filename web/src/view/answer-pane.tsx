import type { JSX } from "preact";
import type { Attachment, Bundle, Message } from "../core/types";
import { openScenario } from "../keep/open";
import { current, live, shown } from "../state/live";
import { changeSetup, replaceScenario, setup } from "../state/work";
import { BaselineBand, PinButton } from "./baseline";
import { Printed } from "./messages";
import { Options, Questions } from "./question";
import { Report } from "./report";
import { canShow, showPlaceOf } from "./setup-pane";
import { Status } from "./status";

function StoredRun({ run }: { run: Attachment }): JSX.Element {
  const scenario = current.value?.answer?.scenarios[0];

  return (
    <div class="stored">
      <p>This is the stored run {run.name}, and not the answer to the set-up in the forms.</p>
      <div class="buttons">
        {scenario && (
          <button
            type="button"
            onClick={() => openScenario({ name: scenario.file, text: scenario.text, files: [] })}
          >
            Open its scenario
          </button>
        )}
        <button type="button" onClick={() => changeSetup({ run: undefined })}>
          Close it
        </button>
      </div>
    </div>
  );
}

function Tuned({ tuned }: { tuned: Bundle }): JSX.Element {
  const use = (): void => replaceScenario({ ...tuned, name: setup.value.scenario.name });

  return (
    <div class="tuned">
      <button type="button" class="primary" onClick={use}>
        Use the tuned values
      </button>
    </div>
  );
}

function Refused({ messages }: { messages: Message[] }): JSX.Element {
  return (
    <div class="refused">
      {messages.map((message, place) => (
        <div key={place}>
          <Printed message={message} />
          {canShow(message) && (
            <button type="button" class="link" onClick={() => showPlaceOf(message)}>
              Show me where
            </button>
          )}
        </div>
      ))}
    </div>
  );
}

export function AnswerPane(): JSX.Element {
  const { run, scenario } = setup.value;
  const tuned = current.value?.answer?.tuned;
  const isStale = current.value?.answer === undefined;

  return (
    <section class="answer-pane" aria-label="Answer">
      <Questions />
      <div class="panel" id="answer" role="tabpanel" tabIndex={0}>
        <Options />
        <div class="toolbar">
          <Status />
          <PinButton />
        </div>

        {run && <StoredRun run={run} />}
        {live.value?.phase === "refused" && <Refused messages={live.value.messages} />}
        <BaselineBand />
        {tuned && !run && tuned.text !== scenario.text && <Tuned tuned={tuned} />}

        {shown.value && (
          <div class="sheet" data-stale={isStale}>
            {isStale && <mark class="stale">Out of date</mark>}
            <Report page={shown.value.page} name={isStale ? "An earlier report" : "Report"} />
          </div>
        )}
      </div>
    </section>
  );
}
