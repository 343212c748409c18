// The gallery, and the work that this browser has kept.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { saveAllWork } from "../keep/all-work";
import { allKept } from "../keep/keeper";
import { openLink, openScenario, openShelved } from "../keep/open";
import { forget, herWork, setupOf, type Shelved } from "../keep/shelf";
import { isOpenHere, openPlaces, tellOtherTabs } from "../keep/tabs";
import { catalogue } from "../state/catalogue";
import { attempt } from "../state/notices";
import { nameOf } from "../state/work";
import { Dialog } from "./dialog";
import { FileButton } from "./drop";
import { IconButton } from "./icon";

interface Listed {
  stored: Shelved;
  name: string;
  /** In any tab. */
  isOpen: boolean;
}

async function listed(): Promise<Listed[]> {
  await allKept();
  const open = await openPlaces();

  return (await herWork()).map((stored) => ({
    stored,
    name: nameOf(setupOf(stored)),
    isOpen: isOpenHere(stored.id) || open.includes(stored.id),
  }));
}

function stateOf({ stored: { id, savedAt, filedAt }, isOpen }: Listed): string {
  const when = savedAt === 0 ? "as in its saved page" : new Date(savedAt).toLocaleString();
  const where = isOpenHere(id) ? "open now" : isOpen ? "open in another tab" : when;
  return savedAt === filedAt ? where : `${where} · not saved to a file`;
}

function Shelf(): JSX.Element | null {
  const [works, setWorks] = useState<Listed[]>([]);
  const refresh = async (): Promise<void> => setWorks(await listed());
  useEffect(() => attempt("Your work cannot be listed.", refresh), []);

  const remove = async ({ stored, name }: Listed): Promise<void> => {
    if (!confirm(`Delete ${name} from this browser?`)) return;

    // Another tab may have opened it since it was listed.
    if (!(await openPlaces()).includes(stored.id)) await forget(stored);
    tellOtherTabs();
    await refresh();
  };

  if (works.length === 0) return null;
  return (
    <section aria-label="Your work">
      <h3>Your work in this browser</h3>
      <ul class="shelf">
        {works.map((it) => (
          <li key={it.stored.id}>
            <button
              type="button"
              class="tile"
              disabled={isOpenHere(it.stored.id)}
              onClick={() => openShelved(it.stored.id)}
            >
              <strong>{it.name}</strong>
              <small>{stateOf(it)}</small>
            </button>
            <IconButton
              name="remove"
              label={`Delete ${it.name}`}
              disabled={it.isOpen}
              onClick={() => attempt("It was not deleted.", () => remove(it))}
            />
          </li>
        ))}
      </ul>
      <div class="buttons">
        <button type="button" onClick={() => attempt("It was not saved.", () => saveAllWork().then(refresh))}>
          Save all as one file
        </button>
        <small>A browser may clear this list, or keep one for each copy of the page.</small>
      </div>
    </section>
  );
}

function LinkField(): JSX.Element {
  const [address, setAddress] = useState("");
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    openLink(address);
  };

  return (
    <form class="joined" onSubmit={onSubmit}>
      <input
        aria-label="A link"
        placeholder="Paste a link"
        required
        onInput={(event) => setAddress(event.currentTarget.value)}
      />
      <button>Open the link</button>
    </form>
  );
}

export function OpenDialog(): JSX.Element {
  return (
    <Dialog title="Open">
      <div class="buttons">
        <button type="button" class="primary" onClick={() => openScenario(catalogue.template)}>
          New fight
        </button>
        <FileButton label="Bring files" />
        <LinkField />
      </div>
      <p class="about" hidden={location.protocol !== "file:"}>
        Is work missing since you moved this page? Open it where it was, save all your work as one file, and
        bring that here.
      </p>
      <Shelf />

      <h3>Gallery</h3>
      <div class="gallery">
        {catalogue.gallery.map(({ scenario, title, about }) => (
          <button key={scenario.name} type="button" class="tile" onClick={() => openScenario(scenario)}>
            <strong>{title}</strong>
            <small>{about}</small>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
