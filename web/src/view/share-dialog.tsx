import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messagesOf } from "../core/refusal";
import type { Message } from "../core/types";
import { downloadPage } from "../keep/download";
import { linkTo } from "../keep/link";
import { setup } from "../state/work";
import { Dialog } from "./dialog";
import { Licences } from "./licences";
import { Messages } from "./messages";

function Link(): JSX.Element {
  const [link, setLink] = useState("");
  const [refusal, setRefusal] = useState<Message[]>([]);
  const [outcome, setOutcome] = useState("");
  const field = useRef<HTMLInputElement>(null);

  useEffect(() => {
    linkTo(setup.value).then(setLink, (error: unknown) => setRefusal(messagesOf(error)));
  }, [setup.value]);

  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setOutcome("Copied.");
    } catch {
      setOutcome("The browser does not let the page copy. The link is selected, for you to copy.");
    }
  };

  if (refusal.length > 0) return <Messages messages={refusal} />;
  return (
    <>
      <div class="joined">
        <input aria-label="The link" readOnly value={link} ref={field} />
        <button type="button" disabled={!link} onClick={() => void copy()}>
          Copy link
        </button>
      </div>
      <p role="status">{outcome}</p>
    </>
  );
}

export function ShareDialog(): JSX.Element {
  return (
    <Dialog title="Share">
      <h3>Send the page</h3>
      <p class="about">One file with all of fracas and this set-up inside. Whoever opens it can change it.</p>
      <button type="button" class="primary" onClick={downloadPage}>
        Save the page
      </button>

      <h3>Send a link</h3>
      <p class="about">
        The whole set-up is in the link itself.
        {location.protocol === "file:" &&
          " It starts with this page's place on your disk, so others must paste it under Open, in their own page."}
      </p>
      <Link />
      <Licences />
    </Dialog>
  );
}
