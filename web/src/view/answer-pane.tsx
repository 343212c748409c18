import type { JSX } from "preact";
import type { Attachment, Bundle, Message } from "../core/types";
import { openScenarioOfRun } from "../keep/open";
import { current, live, shown } from "../state/live";
import { pane, tab } from "../state/screen";
import { changeSetup, replaceScenario, setup } from "../state/work";
import { BaselineBand, PinButton } from "./baseline";
import { Printed } from "./messages";
import { Options, Questions } from "./question";
import { Report } from "./report";
import { canShow, showPlaceOf } from "./setup-pane";
import { Status } from "./status";

function StoredRun({ run }: { run: Attachment }): JSX.Element {
  const answer = current.value?.answer;
  const scenario = answer?.scenarios[0];

  return (
    <div class="stored">
      <p>This is the stored run {run.name}, and not the answer to the set-up in the forms.</p>
      <div class="buttons">
        {scenario && (
          <button type="button" onClick={() => openScenarioOfRun(scenario, answer.command)}>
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

/** The library asks for these in a scenario's words. */
const NEEDING_TARGETS = ["tune", "check"];

function showTargets(): void {
  pane.value = "setup";
  tab.value = "Design";
}

function Refused({ messages }: { messages: Message[] }): JSX.Element {
  const lacksTargets = NEEDING_TARGETS.includes(setup.value.question) && !messages.some(canShow);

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
      {lacksTargets && (
        <div class="buttons">
          <button type="button" onClick={showTargets}>
            Set targets and knobs
          </button>
        </div>
      )}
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
