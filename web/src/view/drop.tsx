// Files come by a drop anywhere on the page, or by a button.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { bringFiles } from "../keep/open";
import { Icon } from "./icon";

export function FileButton({ label }: { label: string }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);

  const take = (input: HTMLInputElement): void => {
    bringFiles([...(input.files ?? [])]);
    // So that the same file can be brought again, once it is mended.
    input.value = "";
  };

  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        <Icon name="open" /> {label}
      </button>
      <input type="file" multiple hidden ref={picker} onChange={(event) => take(event.currentTarget)} />
    </>
  );
}

export function DropZone(): JSX.Element {
  const [isOver, setOver] = useState(false);

  useEffect(() => {
    const hear = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;

      // Else the browser would leave the page for the file, or the editor would paste it.
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") bringFiles([...event.dataTransfer.files]);
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    };

    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, hear, true);
  }, []);

  return (
    <div class="drop" hidden={!isOver}>
      <p>Drop a scenario, a chart, a roster, a run.json, a zip or a saved page</p>
    </div>
  );
}
