// Undo and redo by keyboard, for the forms and the text alike.

import { redo, undo } from "../state/work";

/** What is typed there is not part of the set-up yet, so the browser's own undo serves. */
function hasOwnUndo(event: Event): boolean {
  return event.target instanceof Element && event.target.closest("dialog, form, textarea") !== null;
}

function deedOfKey(event: KeyboardEvent): (() => void) | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;

  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? redo : undo;
  return key === "y" && event.ctrlKey ? redo : undefined;
}

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    const deed = deedOfKey(event);
    if (!deed || hasOwnUndo(event)) return;

    event.preventDefault();
    deed();
  });
}
