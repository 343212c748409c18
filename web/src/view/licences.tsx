import type { JSX } from "preact";
import { useState } from "preact/hooks";

export function Licences(): JSX.Element {
  const [text, setText] = useState("");

  return (
    <details class="licences" onToggle={() => void unpack("licences").text().then(setText)}>
      <summary>Licences of the work in this page</summary>
      <pre>{text}</pre>
    </details>
  );
}
