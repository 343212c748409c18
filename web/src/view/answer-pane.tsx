import type { JSX } from "preact";
import type { Attachment, Message } from "../core/types";
import { openOrigin } from "../keep/open";
import { held } from "../state/edit";
import { current, live, shown } from "../state/live";
import { pane, tab } from "../state/screen";
import { changeSetup, replaceScenario, setup, work } from "../state/work";
import { BaselineBand, PinButton } from "./baseline";
import { Placed } from "./messages";
import { Options, Questions } from "./question";
import { Report } from "./report";
import { canShow, showPlaceOf } from "./setup-pane";
import { Status } from "./status";

function StoredRun({ run }: { run: Attachment }): JSX.Element {
  const origin = current.value?.answer?.origin;

  return (
    <div class="stored">
      <p>This is the stored run {run.name}, and not the answer to the set-up in the forms.</p>
      <div class="buttons">
        {origin && (
          <button type="button" onClick={() => openOrigin(origin)}>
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

function Tuned({ tuned }: { tuned: string }): JSX.Element {
  const use = (): void => replaceScenario({ text: tuned });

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

function Faults({ messages }: { messages: Message[] }): JSX.Element {
  return (
    <>
      {messages.map((message, place) => (
        <Placed key={place} message={message}>
          {canShow(message) && (
            <button type="button" class="link" onClick={() => showPlaceOf(message)}>
              Show me where
            </button>
          )}
        </Placed>
      ))}
    </>
  );
}

/** What the answer is given in spite of. */
function Cautions({ warnings }: { warnings: Message[] }): JSX.Element | null {
  if (warnings.length + held.value.length === 0) return null;

  return (
    <div class="cautions">
      {held.value.length > 0 && <p>Something that you typed is not in the set-up yet:</p>}
      <Faults messages={[...held.value, ...warnings]} />
    </div>
  );
}

function Refused({ messages }: { messages: Message[] }): JSX.Element {
  const lacksTargets = NEEDING_TARGETS.includes(setup.value.question) && !messages.some(canShow);

  return (
    <div class="refused">
      <Faults messages={messages} />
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
  const { run, scenario, question } = setup.value;
  const tuned = live.value?.answer?.tuned;
  const isStale = current.value?.answer === undefined;

  return (
    <section class="answer-pane" aria-label="Answer">
      <Questions />
      {/* With a new key it is a new element, which starts at its top. */}
      <div
        class="panel"
        id="answer"
        role="tabpanel"
        aria-label="Answer"
        tabIndex={0}
        key={`${work.value.id} ${question}`}
      >
        <Options />
        <div class="toolbar">
          <Status />
          <PinButton />
        </div>

        {run && <StoredRun run={run} />}
        {live.value?.phase === "refused" && <Refused messages={live.value.messages} />}
        <Cautions warnings={live.value?.answer?.warnings ?? []} />
        <BaselineBand />
        {tuned && !run && tuned !== scenario.text && <Tuned tuned={tuned} />}

        {shown.value && (
          <div class="sheet" data-stale={isStale}>
            {isStale && <mark class="stale">Out of date</mark>}
            <Report page={shown.value.page} name={isStale ? "An earlier report" : "Report"} isLive={!run} />
          </div>
        )}
      </div>
    </section>
  );
}
