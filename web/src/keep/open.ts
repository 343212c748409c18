// The ways in which a piece of work comes to be open. None of them destroys the one before, which stays on the shelf.

import { consult } from "../core/pool";
import { Refusal } from "../core/refusal";
import type { Bundle, Origin } from "../core/types";
import { catalogue } from "../state/catalogue";
import { settleAll } from "../state/edit";
import { attempt, caution, complain, notices, tell } from "../state/notices";
import { dialog } from "../state/screen";
import { changeSetup, inTurn, openWork, setup, type Work } from "../state/work";
import { addAllWork, isAllWork } from "./all-work";
import { attachments } from "./files";
import { addressOfPage, isLink, setupInLink } from "./link";
import { PAGE_MARK, setupInPage } from "./page";
import { alike, asWork, shelved, shelvedAt, takeDown, type Shelved } from "./shelf";
import { placeBeforeReload } from "./tabs";

const FAILED = "It was not opened.";
const LINK_FAILED = "The link was not opened.";

/** With nothing found, the open work stays. */
function open(failure: string, find: () => Promise<Work | undefined>): void {
  attempt(failure, async () => {
    dialog.value = undefined;

    await inTurn(async () => {
      const found = await find();
      if (!found) return;

      notices.value = notices.value.filter((notice) => !notice.offer);
      openWork(found);
      settleAll();
    });
  });
}

export function openScenario(scenario: Bundle): void {
  open(FAILED, () => asWork({ ...catalogue.example, scenario }));
}

export function openOrigin({ setup, lacks }: Origin): void {
  open(FAILED, () => asWork(setup));

  const text =
    "Its command's changes are not in this scenario, since they need a file that the run does not hold.";
  if (lacks.length > 0)
    caution(
      text,
      lacks.map((message) => ({ ...message, source: null })),
    );
}

export function openShelved(place: string): void {
  open(FAILED, async () => {
    const stored = await shelvedAt(place);
    if (!stored) throw Refusal.of("another tab has deleted it", "Open a file that you saved it to");
    return takeDown(stored);
  });
}

export function openLink(address: string): void {
  open(LINK_FAILED, async () => {
    const linked = await asWork(await setupInLink(address));
    tell("Opened the link. Your earlier work is under Open.");
    return linked;
  });
}

export function bringFiles(files: File[]): void {
  if (files.length === 0) return;

  open("The files were not taken in.", async () => {
    for (const file of files.filter(isAllWork)) {
      const added = await addAllWork(file);
      tell(`${file.name} had ${added} ${added === 1 ? "piece" : "pieces"} of work that this browser lacked.`);
      dialog.value = "open";
    }

    const given = await attachments(files.filter((file) => !isAllWork(file)));
    if (given.length === 0) return undefined;

    const brought = await consult((library) => library.bring(setup.value, given));
    tell(brought.remarks.join(" "));
    if (brought.isNew) return asWork(brought.setup);

    changeSetup({ run: undefined, ...brought.setup });
    settleAll();
    return undefined;
  });
}

/** A link is read once, so that a reload shows the work that was done on it. */
function takeLink(): string | undefined {
  const address = location.href;
  if (!isLink(address)) return undefined;

  history.replaceState(null, "", addressOfPage());
  return address;
}

export function listenForLinks(): void {
  addEventListener("hashchange", () => {
    const address = takeLink();
    if (address) openLink(address);
  });
}

/** The work that she has done in this very page, or else its own set-up. Either way she is told of the other. */
async function workInPage(): Promise<Work> {
  const own = await consult((library) => library.readSetup(setupInPage()));
  const same = await alike(own);
  const later = (await shelved()).filter(({ id }) => id !== same?.id);

  const begunHere = later.find(({ origin }) => origin === PAGE_MARK);
  if (begunHere) {
    // A copy that she only looks at is not her newest work.
    const take = (): void => open(FAILED, () => asWork(own, 0));
    caution("This is your later work on this page, which its file does not have.", [], {
      label: "Show the file's own",
      take,
    });
    return takeDown(begunHere);
  }

  const goneOn = later.find(({ pages }) => pages?.includes(PAGE_MARK));
  if (goneOn) {
    const take = (): void => openShelved(goneOn.id);
    caution("You have changed this work since the page was saved.", [], { label: "Show the newest", take });
  }
  return { ...(await asWork(own, goneOn ? 0 : undefined)), origin: PAGE_MARK };
}

/** The first of these that opens: a link, the work before a reload, the page's own, the latest, the example. */
export async function firstWork(): Promise<Work> {
  const link = takeLink();
  const place = placeBeforeReload();
  const fromShelf = (stored?: Shelved): Promise<Work> | undefined => stored && takeDown(stored);

  const sources = [
    { failure: LINK_FAILED, find: async () => link && asWork(await setupInLink(link)) },
    {
      failure: "Your work was not opened.",
      find: async () => place && fromShelf(await shelvedAt(place).catch(() => undefined)),
    },
    { failure: "This page's set-up was not opened.", find: async () => setupInPage() && workInPage() },
    { failure: "Your work was not opened.", find: async () => fromShelf((await shelved())[0]) },
  ];

  for (const { failure, find } of sources) {
    const found = await find().catch((error: unknown) => complain(failure, error));
    if (found) return found;
  }
  return asWork(catalogue.example);
}
