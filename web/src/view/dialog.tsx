import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/screen";
import { IconButton } from "./icon";

export function Dialog({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const own = useRef<HTMLDialogElement>(null);

  useLayoutEffect(() => {
    const element = own.current;
    element?.showModal();
    // Closing gives the keyboard back to where it was.
    return () => element?.close();
  }, []);

  const close = (): void => {
    dialog.value = undefined;
  };

  return (
    <dialog
      ref={own}
      aria-label={title}
      onCancel={close}
      onMouseDown={(event) => event.target === own.current && close()}
    >
      <div>
        <header>
          <h2>{title}</h2>
          <IconButton name="remove" label="Close" onClick={close} />
        </header>
        {children}
      </div>
    </dialog>
  );
}
