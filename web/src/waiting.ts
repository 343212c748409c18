export function sayWhyNotStarted(error: unknown): void {
  const remedy = "Save this file, and open it in a browser from 2023 or later.";
  document
    .querySelector("#waiting p")
    ?.replaceChildren(`fracas cannot start here. ${remedy} (${String(error)})`);
}
