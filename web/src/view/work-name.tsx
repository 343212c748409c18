// What the open work is called, and whether a file has it.

import type { JSX } from "preact";
import { stem } from "../keep/download";
import { places, withFreeName } from "../keep/shelf";
import { dialog } from "../state/screen";
import { changeSetup, inTurn, nameOf, scenario, setup, work } from "../state/work";
import { IconButton } from "./icon";

const MOST_LETTERS = 60;

/** The scenario's file takes the name too. */
async function rename(typed: string): Promise<void> {
  const name = stem(Array.from(typed).slice(0, MOST_LETTERS).join(""));
  const file = `${name.replace(/[/\\:]/g, "-")}.toml`;

  const renamed = { ...setup.value, name, scenario: { ...scenario.value, name: file } };
  changeSetup(await withFreeName(renamed, places.get(work.value.id)?.id));
}

function askForName(): void {
  const typed = prompt("What is this piece of work called?", stem())?.trim();
  if (typed) void inTurn(() => rename(typed));
}

export function WorkName(): JSX.Element {
  const { changedAt, filedAt } = work.value;

  return (
    <div class="work">
      <span class="file">{nameOf(setup.value)}</span>
      <IconButton name="rename" label="Rename" onClick={askForName} />
      {changedAt !== filedAt && (
        <button
          type="button"
          class="bare unfiled"
          aria-label="Not saved to a file"
          title="Only this browser has your latest changes"
          onClick={() => (dialog.value = "share")}
        >
          ● <span>Not saved to a file</span>
        </button>
      )}
    </div>
  );
}
