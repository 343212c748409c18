// All her work as one file, which goes from one browser or one copy of the page to another.

import { set, update } from "idb-keyval";
import { consult } from "../core/pool";
import { Refusal } from "../core/refusal";
import { catalogue } from "../state/catalogue";
import { markAsFiled, work } from "../state/work";
import { download } from "./download";
import { unpackHistory } from "./history";
import { alike, asStored, herWork, newId, shelf, withFreeName, type Stored } from "./shelf";
import { isOpenHere } from "./tabs";

const FORMAT = 1;
const ENDING = ".fracas";
/** It may hold this many of the largest set-ups. */
const MOST_SETUPS = 4;

type Filed = Pick<Stored, "json" | "savedAt" | "history">;

interface AllWork {
  format: number;
  works: Filed[];
}

export function isAllWork(file: File): boolean {
  return file.name.toLowerCase().endsWith(ENDING);
}

export async function saveAllWork(): Promise<void> {
  const others = (await herWork()).filter(({ id }) => !isOpenHere(id));
  const works = [asStored(work.value), ...others].map(({ json, savedAt, history }) => ({
    json,
    savedAt,
    history,
  }));
  download(`all-my-work${ENDING}`, JSON.stringify({ format: FORMAT, works } satisfies AllWork));

  markAsFiled();
  for (const { id, ...stored } of others) {
    await update<Stored>(id, (now = stored) => ({ ...now, filedAt: stored.savedAt }), shelf());
  }
}

/** The file may be a stranger's, so the library reads every set-up in it. */
async function read(file: File): Promise<Filed[]> {
  const most = MOST_SETUPS * catalogue.mostSetupBytes;
  if (file.size > most) throw Refusal.of(`${file.name} is too large`, `The limit is ${most >> 20} MB`);

  try {
    const { format, works } = JSON.parse(await file.text()) as AllWork;
    if (format > FORMAT)
      throw Refusal.of(`${file.name} is in format ${format}`, "Open it in a newer fracas.html");

    for (const { json, history } of works) {
      const { past, future } = unpackHistory(history);
      const all = [json, ...[...past, ...future].map((setup) => JSON.stringify(setup))];
      for (const one of all) await consult((library) => library.readSetup(one));
    }
    return works;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw Refusal.of(`${file.name} is damaged, or is not from fracas`, "Save it again from the other page");
  }
}

/** It adds what the shelf does not have yet, and replaces nothing. It gives their number. */
export async function addAllWork(file: File): Promise<number> {
  let added = 0;

  for (const { json, savedAt: time, history } of await read(file)) {
    const setup = await consult((library) => library.readSetup(json));
    if (await alike(setup)) continue;

    const savedAt = Number.isFinite(time) ? time : 0;
    const stored: Stored = {
      json: JSON.stringify(await withFreeName(setup)),
      savedAt,
      filedAt: savedAt,
      history,
    };
    await set(newId(), stored, shelf());
    added++;
  }
  return added;
}
