// A history as text. A file is in it once, however many of its steps have that file.

import type { Work } from "../state/work";

export type History = Pick<Work, "past" | "future">;

export function packHistory({ past, future }: History): string {
  const files = new Map<unknown, number>();

  const steps = JSON.stringify({ past, future }, (key, value: unknown) => {
    if (key !== "base64") return value;
    if (!files.has(value)) files.set(value, files.size);
    return files.get(value);
  });
  return JSON.stringify({ steps, files: [...files.keys()] });
}

export function unpackHistory(packed: string | undefined): History {
  if (packed === undefined) return { past: [], future: [] };

  const { steps, files } = JSON.parse(packed) as { steps: string; files: string[] };
  return JSON.parse(steps, (key, value: unknown) =>
    key === "base64" ? files[value as number] : value,
  ) as History;
}
