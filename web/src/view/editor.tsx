// The scenario's text. Undo is the page's own, so that it is one history with the forms'.

import { defaultKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Annotation, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Message } from "../core/types";
import { live, messages } from "../state/live";
import { replaceScenario, scenario } from "../state/work";
import { MessageBox, unmarked } from "./messages";

/** The message whose place the cursor is to go to. */
export const sought = signal<Message | undefined>(undefined);

const fromOutside = Annotation.define<boolean>();

function placeOf(text: Text, { stretch }: Message): { from: number; to: number } | undefined {
  if (!stretch || stretch.line > text.lines) return undefined;

  const line = text.line(stretch.line);
  return { from: Math.min(line.from + stretch.from, line.to), to: Math.min(line.from + stretch.to, line.to) };
}

function diagnostics(text: Text, messages: Message[]): Diagnostic[] {
  return messages.flatMap((message) => {
    const place = placeOf(text, message);
    const severity = message.isError ? "error" : "warning";
    return place ? [{ ...place, severity, message: unmarked(`${message.what}\n${message.help}`) }] : [];
  });
}

/** Only what differs is replaced, so that the cursor and the scrolling stay. */
function show(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;

  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let kept = 0;
  while (kept < shorter - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;

  view.dispatch({
    changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    annotations: fromOutside.of(true),
  });
}

function mount(parent: HTMLElement): () => void {
  const sendChanges = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    const isTyped = docChanged && !transactions.some((transaction) => transaction.annotation(fromOutside));
    if (isTyped) replaceScenario({ text: state.doc.toString() }, "text");
  });

  const view = new EditorView({
    parent,
    doc: scenario.value.text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      keymap.of(defaultKeymap),
      StreamLanguage.define(toml),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      // So that a message which appears below does not cover the line that is being typed.
      EditorView.scrollMargins.of(() => ({ bottom: 100 })),
      EditorView.contentAttributes.of({ "aria-label": "The scenario's text" }),
      sendChanges,
    ],
  });

  const followers = [
    effect(() => show(view, scenario.value.text)),

    effect(() => {
      const isOfThisText = live.value?.setup.scenario.text === scenario.peek().text;
      if (isOfThisText)
        view.dispatch(setDiagnostics(view.state, diagnostics(view.state.doc, messages.value)));
    }),

    effect(() => {
      const place = sought.value && placeOf(view.state.doc, sought.value);
      if (!place) return;

      view.dispatch({ selection: { anchor: place.from, head: place.to }, scrollIntoView: true });
      view.focus();
      sought.value = undefined;
    }),
  ];

  return () => {
    followers.forEach((stop) => stop());
    view.destroy();
  };
}

export function Editor(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => mount(holder.current as HTMLElement), []);

  return (
    <div class="editor">
      <div ref={holder} />
      <div class="faults">
        {messages.value.map((message, place) => (
          <MessageBox key={place} message={message}>
            {message.stretch && (
              <button type="button" class="link" onClick={() => (sought.value = message)}>
                Line {message.stretch.line}
              </button>
            )}
          </MessageBox>
        ))}
      </div>
    </div>
  );
}
