import type { ComponentChildren, JSX } from "preact";
import type { Message } from "../core/types";

/** The library marks a user's words with backticks. */
export function Marked({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]*)`/);
  return <>{parts.map((part, place) => (place % 2 === 1 ? <code key={place}>{part}</code> : part))}</>;
}

export function MessageBox({
  message,
  children,
}: {
  message: Message;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={message.isError ? "message error" : "message warning"}>
      <strong>
        {message.isError ? "Error: " : "Warning: "}
        <Marked text={message.what} />
      </strong>{" "}
      <span>
        <Marked text={message.help} />
      </span>
      {children}
    </div>
  );
}

export function Messages({ messages }: { messages: Message[] }): JSX.Element {
  return (
    <>
      {messages.map((message, place) => (
        <MessageBox key={place} message={message} />
      ))}
    </>
  );
}

/** For a message that is not beside a field, and so must name its own place. */
export function Placed({
  message,
  children,
}: {
  message: Message;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <MessageBox message={message}>
      {message.source && <span class="source"> ({message.source})</span>}
      {children}
    </MessageBox>
  );
}

/** For a place that takes only text. */
export function unmarked(text: string): string {
  return text.replace(/`([^`]*)`/g, "“$1”");
}
