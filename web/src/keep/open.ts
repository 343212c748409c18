// The ways in which a set-up comes to be open. None of them destroys the one before, which stays on the shelf.

import { toBase64 } from "../core/bytes";
import { consult } from "../core/pool";
import { Refusal } from "../core/refusal";
import type { Attachment, Bundle, ScenarioText, Setup } from "../core/types";
import { catalogue } from "../state/catalogue";
import { attempt, caution, complain, tell } from "../state/notices";
import { dialog } from "../state/screen";
import { inTurn, openWork, setup, work, type Work } from "../state/work";
import { addressOfPage, isLink, setupInLink } from "./link";
import { setupInPage } from "./page";
import { asWork, beforeReload, shelved, takeDown, type Shelved } from "./shelf";

const LINK_FAILED = "The link was not opened.";

function open(failure: string, find: () => Promise<Work>): void {
  attempt(failure, async () => {
    dialog.value = undefined;
    await inTurn(async () => openWork(await find()));
  });
}

export function openScenario(scenario: Bundle): void {
  open("It was not opened.", () => asWork({ ...catalogue.example, scenario }));
}

/** A stored run has its scenario as it was written, before any flag of its `command` changed it. */
export function openScenarioOfRun({ file, text }: ScenarioText, command: string): void {
  openScenario({ name: file, text, files: [] });
  if (!command.includes(" -")) return;

  const what = `the run was made by \`${command}\`, and what its flags changed is not in the file.`;
  caution(`Opened ${file}.`, [{ isError: false, what, help: "Make the same changes in the forms" }]);
}

export function openShelved(stored: Shelved): void {
  open("It was not opened.", () => takeDown(stored));
}

export function openLink(address: string): void {
  open(LINK_FAILED, async () => {
    const linked = await asWork(await setupInLink(address));
    tell("Opened the link. Your earlier work is under Open.");
    return linked;
  });
}

async function attachment(file: File): Promise<Attachment> {
  if (file.size > catalogue.mostFileBytes) {
    throw Refusal.of(
      `${file.name} is too large`,
      `The page takes none over ${catalogue.mostFileBytes >> 20} MB`,
    );
  }

  const base64 = await toBase64(file).catch(() => {
    throw Refusal.of(`${file.name} cannot be read`, "If it is a folder, bring the files that are in it");
  });
  return { name: file.name, base64 };
}

async function attachments(files: File[]): Promise<Attachment[]> {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > catalogue.mostFiles || (files.length > 1 && bytes > catalogue.mostSetupBytes)) {
    const limit = `${catalogue.mostFiles} files and ${catalogue.mostSetupBytes >> 20} MB`;
    throw Refusal.of("these are too many files, or too large", `The limit is ${limit}`);
  }
  return Promise.all(files.map(attachment));
}

export function bringFiles(files: File[]): void {
  if (files.length === 0) return;

  open("The files were not taken in.", async () => {
    const given = await attachments(files);
    const brought = await consult((library) => library.bring(setup.value, given));

    tell(brought.remarks.join(" "));
    return brought.isNew ? asWork(brought.setup) : { ...work.value, setup: brought.setup };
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

/** The first of these that opens: a link, the work before a reload, the page's own, the latest, the example. */
export async function firstWork(): Promise<Work> {
  const link = takeLink();
  const readOwn = (): Promise<Setup> => consult((library) => library.readSetup(setupInPage()));
  const fromShelf = (stored?: Shelved): Promise<Work> | undefined => stored && takeDown(stored);

  const sources = [
    { failure: LINK_FAILED, find: async () => link && asWork(await setupInLink(link)) },
    { failure: "Your work was not opened.", find: () => beforeReload().then(fromShelf, () => undefined) },
    {
      failure: "This page's set-up was not opened.",
      find: async () => setupInPage() && asWork(await readOwn()),
    },
    { failure: "Your work was not opened.", find: async () => fromShelf((await shelved())[0]) },
  ];

  for (const { failure, find } of sources) {
    const found = await find().catch((error: unknown) => complain(failure, error));
    if (found) return found;
  }
  return asWork(catalogue.example);
}
