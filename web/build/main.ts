// `npm run build [FILE]` writes the workbench, by default to fracas.html.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildPage } from "./page";
import { buildLibrary, WEB } from "./rust";

const MOST_BYTES = 2_500_000;

await buildLibrary();
const page = await buildPage();

const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and the limit is ${MOST_BYTES}`);

const file = process.argv[2] ?? join(WEB, "fracas.html");
writeFileSync(file, page);
console.log(`Wrote ${file}: ${bytes} bytes.`);
