import type { Message } from "./types";

/** Why something could not be done, in words for the user. */
export class Refusal extends Error {
  constructor(readonly messages: Message[]) {
    super(messages[0]?.what);
  }

  static of(what: string, help: string): Refusal {
    return new Refusal([{ isError: true, what, help }]);
  }
}

export function messagesOf(error: unknown): Message[] {
  if (error instanceof Refusal) return error.messages;
  return [{ isError: true, what: `the browser failed at this (${String(error)})`, help: "Try it again" }];
}
