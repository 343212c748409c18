// The pinned baseline, and what has changed from it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Bundle } from "../core/types";
import { current, isWorking } from "../state/live";
import { changeSetup, replaceScenario, setup } from "../state/work";
import { Icon } from "./icon";
import { Placed } from "./messages";
import { Report } from "./report";

function pin(): void {
  const { run, scenario } = setup.value;
  changeSetup({ baseline: run ? { run } : { scenario }, run: undefined });
}

function goBackTo(pinned: Bundle): void {
  const question = "Put the baseline in place of all that you have changed since? Undo brings that back.";
  if (confirm(question)) replaceScenario({ roster: undefined, ...pinned, name: setup.value.scenario.name });
}

export function PinButton(): JSX.Element {
  const label = setup.value.baseline ? "Pin this instead" : "Pin as baseline";

  return (
    <button
      type="button"
      class="pin"
      aria-label={label}
      title="Every later answer will say how it differs from this one"
      disabled={current.value?.phase === "refused"}
      onClick={pin}
    >
      <Icon name="pin" /> Pin <span>{label.slice("Pin".length)}</span>
    </button>
  );
}

export function BaselineBand(): JSX.Element | null {
  const [isUnfolded, setUnfolded] = useState(false);
  const { baseline, scenario, run } = setup.value;
  if (!baseline) return null;

  const change = current.value?.change;
  const diff = Array.isArray(change) ? undefined : change;
  const pinned = "scenario" in baseline ? baseline.scenario : undefined;
  const isAsPinned = !run && JSON.stringify({ ...pinned, name: scenario.name }) === JSON.stringify(scenario);

  const waiting = isWorking.value ? "Working out the change…" : "There is no answer to set against it.";

  return (
    <section class="baseline" aria-label="Baseline">
      <header>
        <h2>Against the baseline{"run" in baseline && `, ${baseline.run.name}`}</h2>
        {pinned && !isAsPinned && (
          <button type="button" class="link" onClick={() => goBackTo(pinned)}>
            Go back to it
          </button>
        )}
        <button type="button" class="link" onClick={() => changeSetup({ baseline: undefined })}>
          Unpin
        </button>
      </header>

      {isAsPinned && <p>This is the baseline. Change something, and see here what it does.</p>}
      {!isAsPinned && !Array.isArray(change) && <p>{diff?.opening ?? waiting}</p>}
      {Array.isArray(change) && change.map((message, place) => <Placed key={place} message={message} />)}

      {!isAsPinned && (
        <button
          type="button"
          class="link"
          aria-expanded={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        >
          {isUnfolded ? "Hide what moved" : "Show all that moved"}
        </button>
      )}
      {!isAsPinned && isUnfolded && diff && <Report page={diff.page} name="Change from the baseline" />}
    </section>
  );
}
