// The gallery, and the work that this browser has kept.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Setup } from "../core/types";
import { openLink, openScenario, openShelved } from "../keep/open";
import { forget, isOpen, shelved, type Shelved } from "../keep/shelf";
import { catalogue } from "../state/catalogue";
import { attempt } from "../state/notices";
import { Dialog } from "./dialog";
import { FileButton } from "./drop";
import { IconButton } from "./icon";

interface Listed {
  stored: Shelved;
  name: string;
}

/** An example that was only looked at is not her work. */
function listed(stored: Shelved): Listed[] {
  const { scenario, baseline, run } = JSON.parse(stored.json) as Setup;
  const isExample = catalogue.gallery.some((example) => example.scenario.text === scenario.text);

  return isExample && !baseline && !run && scenario.files.length === 0
    ? []
    : [{ stored, name: scenario.name }];
}

function Shelf(): JSX.Element | null {
  const [works, setWorks] = useState<Listed[]>([]);
  const refresh = async (): Promise<void> => setWorks((await shelved()).flatMap(listed));
  useEffect(() => attempt("Your work cannot be listed.", refresh), []);

  const remove = ({ stored, name }: Listed): void => {
    if (confirm(`Delete ${name} from this browser?`))
      attempt("It was not deleted.", () => forget(stored).then(refresh));
  };

  if (works.length === 0) return null;
  return (
    <section aria-label="Your work">
      <h3>Your work in this browser</h3>
      <ul class="shelf">
        {works.map(({ stored, name }) => (
          <li key={stored.id}>
            <button type="button" class="tile" disabled={isOpen(stored)} onClick={() => openShelved(stored)}>
              <strong>{name}</strong>
              <small>{isOpen(stored) ? "open now" : new Date(stored.savedAt).toLocaleString()}</small>
            </button>
            <IconButton
              name="remove"
              label={`Delete ${name}`}
              disabled={isOpen(stored)}
              onClick={() => remove({ stored, name })}
            />
          </li>
        ))}
      </ul>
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
