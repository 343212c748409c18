import { useRef, useState } from "preact/hooks";
import type { Message, Value } from "../core/types";
import { epoch } from "../state/work";
import type { Binding } from "./spot";

export interface Draft {
  /** What was typed or picked, for as long as the scenario does not say the same. */
  value: Value | undefined;
  /** Why it was not taken. */
  refusal: Message[];
  /** It stays in the control until `settle`, whatever the scenario makes of it. */
  type: (shown: Value, value: Value | undefined) => void;
  settle: () => void;
}

/** The scenario follows a control only after a trip to a worker, and a keystroke must not wait for that. */
export function useDraft(binding: Binding): Draft {
  const [state, setState] = useState<{ value: Value; epoch: number; refusal: Message[] }>();
  const last = useRef(Promise.resolve<Message[]>([]));

  const type = (shown: Value, value: Value | undefined): void => {
    setState({ value: shown, epoch: epoch.value, refusal: [] });

    const sent = (last.current = binding.set(value));
    void sent.then((refusal) => {
      if (last.current === sent) setState((state) => state && { ...state, refusal });
    });
  };

  const settle = (): void => {
    const sent = last.current;
    void sent.then((refusal) => {
      if (last.current === sent && refusal.length === 0) setState(undefined);
    });
  };

  const live = state?.epoch === epoch.value ? state : undefined;
  return { value: live?.value, refusal: live?.refusal ?? [], type, settle };
}
