import type { Bytes } from "./types";

export function fromBase64(base64: string): Bytes {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);

  // Uint8Array.from would hold up the page for seconds over a large run.json.
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(reader.error?.message));
    reader.readAsDataURL(blob.slice(0, blob.size, "application/octet-stream"));
  });
}
