import type { JSX } from "preact";
import { dismiss, notices } from "../state/notices";
import { dialog, pane } from "../state/screen";
import { canRedo, canUndo, redo, undo } from "../state/work";
import { AnswerPane } from "./answer-pane";
import { DownloadDialog } from "./download-dialog";
import { DropZone } from "./drop";
import { Icon, IconButton } from "./icon";
import { Placed } from "./messages";
import { OpenDialog } from "./open-dialog";
import { SetupPane } from "./setup-pane";
import { ShareDialog } from "./share-dialog";
import { Gist } from "./status";
import { WorkName } from "./work-name";

const DIALOGS = { open: OpenDialog, share: ShareDialog, download: DownloadDialog };

function DialogButton({ name, label }: { name: keyof typeof DIALOGS; label: string }): JSX.Element {
  return (
    <button
      type="button"
      class="bare"
      aria-haspopup="dialog"
      aria-label={label}
      onClick={() => (dialog.value = name)}
    >
      <Icon name={name} /> <span>{label}</span>
    </button>
  );
}

function Masthead(): JSX.Element {
  return (
    <header class="masthead">
      <h1>fracas</h1>
      <WorkName />
      <IconButton name="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
      <IconButton name="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
      <DialogButton name="open" label="Open" />
      <DialogButton name="share" label="Share" />
      <DialogButton name="download" label="Download" />
    </header>
  );
}

function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class="notice">
          <div>
            <p>{notice.text}</p>
            {notice.messages?.map((it, place) => (
              <Placed key={place} message={it} />
            ))}
            {notice.offer && (
              <button type="button" onClick={notice.offer.take}>
                {notice.offer.label}
              </button>
            )}
          </div>
          <IconButton name="remove" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

function PaneButton({ name, label }: { name: typeof pane.value; label: string }): JSX.Element {
  return (
    <button type="button" aria-pressed={pane.value === name} onClick={() => (pane.value = name)}>
      {label}
    </button>
  );
}

export function App(): JSX.Element {
  const Open = dialog.value && DIALOGS[dialog.value];

  return (
    <div class="app" data-pane={pane.value}>
      <Masthead />
      <main>
        <SetupPane />
        <AnswerPane />
      </main>
      <Gist />
      <nav class="panes" aria-label="Set-up or answer">
        <PaneButton name="setup" label="Set-up" />
        <PaneButton name="answer" label="Answer" />
      </nav>

      <Notices />
      <DropZone />
      {Open && <Open />}
    </div>
  );
}
