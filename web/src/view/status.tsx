// How far the answer has got.

import type { JSX } from "preact";
import { askAgain, current, isWorking, progress, stop, type Live } from "../state/live";
import { Icon } from "./icon";
import { unmarked } from "./messages";

function words(now: Live | undefined): string {
  const fights = `${now?.answer?.fights.toLocaleString("en") ?? ""} fights a case`;

  if (now?.phase === "refused") return "No answer until this is mended";
  if (now?.phase === "stopped") {
    if (!now.answer) return "Stopped before there was an answer";
    return now.answer.isRough ? `Stopped at ${fights}` : "Stopped";
  }
  if (now?.phase === "done") return now.answer?.fights ? `Done: ${fights}` : "Done";
  if (now?.answer) return now.answer.isRough ? `Rough: ${fights}. Sharpening…` : "Measuring the baseline…";
  return "Working…";
}

function Meter(): JSX.Element {
  const { doing = "starting", share = 0 } = progress.value ?? {};

  return (
    <>
      <small class="doing">{share > 0 && `${doing}, ${Math.floor(100 * share)}%`}</small>
      <progress aria-label="Progress" value={share} />
    </>
  );
}

export function Status(): JSX.Element {
  const phase = current.value?.phase ?? "working";

  return (
    <div class="status" data-phase={phase}>
      <span class="words">{words(current.value)}</span>
      {isWorking.value && <Meter />}

      {(isWorking.value || phase === "stopped") && (
        <button type="button" onClick={isWorking.value ? stop : askAgain}>
          {isWorking.value && <Icon name="stop" />} {isWorking.value ? "Stop" : "Start again"}
        </button>
      )}
    </div>
  );
}

/** For a phone while its forms are in view, and for a screen reader once the answer has settled. */
export function Gist(): JSX.Element {
  const now = current.value;
  const gist =
    now?.answer?.opening ?? (now?.messages[0] ? `Error: ${unmarked(now.messages[0].what)}` : words(now));

  return (
    <p class="gist" role="status" aria-busy={isWorking.value} data-phase={now?.phase}>
      {now?.answer?.isRough && <mark>rough</mark>} {gist}
    </p>
  );
}
