// What the build packed into the page.

import { XzReadableStream } from "xz-decompress";
import { bytesInPage } from "./bytes";

/** What the element with this `id` holds in xz. */
export function unpacked(id: "library" | "licences"): Response {
  return new Response(new XzReadableStream(bytesInPage(id)));
}
