// What keys and clicks do all over the page: undo and redo, for the forms and the text alike.

import { redo, undo } from "../state/work";

/** What is typed there is not part of the set-up yet, so the browser's own undo serves. */
function hasOwnUndo(event: Event): boolean {
  return event.target instanceof Element && event.target.closest("dialog, form, textarea") !== null;
}

function deedOfKey(event: KeyboardEvent): (() => void) | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;

  // A keyboard without Latin letters goes by where they would be.
  const key = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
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

/** The first click may have moved the forms, so that the second would land on whatever is there now. */
export function ignoreDoubleClicks(): void {
  let pressed: Element | null = null;

  const hear = (event: MouseEvent): void => {
    const button = (event.target as Element).closest("#form button");
    if (event.detail < 2 || !button || (button.closest(".stepper") && button === pressed)) {
      pressed = button;
      return;
    }

    event.preventDefault();
    event.stopPropagation();
  };

  addEventListener("click", hear, true);
}
