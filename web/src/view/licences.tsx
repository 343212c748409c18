import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { textInPage } from "../core/base91";

export function Licences(): JSX.Element {
  const [text, setText] = useState("");

  return (
    <details class="licences" onToggle={() => void textInPage("licences").then(setText)}>
      <summary>Licences of the work in this page</summary>
      <pre>{text}</pre>
    </details>
  );
}
