import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { fromBase64 } from "../core/bytes";
import { consult } from "../core/pool";
import { messagesOf } from "../core/refusal";
import type { Answer, Message, NamedBytes } from "../core/types";
import { download, downloadZip, stem } from "../keep/download";
import { current, isWorking } from "../state/live";
import { attempt } from "../state/notices";
import { markAsFiled, scenario } from "../state/work";
import { Dialog } from "./dialog";
import { Messages } from "./messages";

function ScenarioFiles(): JSX.Element {
  const { text, files } = scenario.value;
  const name = `${stem(scenario.value.name)}.toml`;

  const downloadText = (): void => {
    download(name, text);
    if (files.length === 0) markAsFiled();
  };

  const downloadAll = async (): Promise<void> => {
    const { text, files } = await consult((library) => library.portable(scenario.value));
    const others = files.map((file) => ({ name: file.name, bytes: fromBase64(file.base64) }));

    downloadZip(`${stem()}.zip`, [...others, { name, bytes: new TextEncoder().encode(text) }]);
    markAsFiled();
  };

  return (
    <div class="buttons">
      <button type="button" onClick={downloadText}>
        {name}
      </button>
      {files.length > 0 && (
        <button type="button" onClick={() => attempt("The zip was not made.", downloadAll)}>
          With its files, as a zip
        </button>
      )}
    </div>
  );
}

function ResultFiles({ answer, zip }: { answer: Answer; zip: string }): JSX.Element {
  const [made, setMade] = useState<{ of: Answer; files: NamedBytes[]; refusal: Message[] }>();

  useEffect(() => {
    const interest = new AbortController();
    consult((library) => library.files(answer.run), interest.signal).then(
      (files) => interest.signal.aborted || setMade({ of: answer, files, refusal: [] }),
      (error: unknown) =>
        interest.signal.aborted || setMade({ of: answer, files: [], refusal: messagesOf(error) }),
    );
    return () => interest.abort();
  }, [answer]);

  if (made?.of !== answer) return <p>Making the files…</p>;
  if (made.refusal.length > 0) return <Messages messages={made.refusal} />;

  return (
    <div class="buttons">
      <button type="button" class="primary" onClick={() => downloadZip(`${stem()}-${zip}.zip`, made.files)}>
        All, as a zip
      </button>
      {made.files.map(({ name, bytes }) => (
        <button key={name} type="button" onClick={() => download(name, bytes)}>
          {name}
        </button>
      ))}
    </div>
  );
}

export function DownloadDialog(): JSX.Element {
  const { answer, change } = current.value ?? {};
  const [isUnfolded, setUnfolded] = useState(false);

  return (
    <Dialog title="Download">
      <h3>The scenario</h3>
      <ScenarioFiles />

      <h3>The report, tables and graphs</h3>
      {!answer && (
        <p>{isWorking.value ? "The answer is on its way." : "There is no answer to this set-up."}</p>
      )}
      {answer?.isRough && (
        <p>
          <mark>rough</mark> These are from {answer.fights.toLocaleString("en")} fights a case.
          {isWorking.value && " Sharper ones are on their way."}
        </p>
      )}
      {answer && <ResultFiles answer={answer} zip="results" />}

      {change && !Array.isArray(change) && (
        <details onToggle={(event) => setUnfolded(event.currentTarget.open)}>
          <summary>The change from the baseline</summary>
          {isUnfolded && <ResultFiles answer={change} zip="diff" />}
        </details>
      )}
    </Dialog>
  );
}
