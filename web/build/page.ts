// Puts the program, the styles and the packed library into one file.

import { build, type BuildOptions } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toBase122 } from "../src/base122";
import { credits } from "./credits";
import { WEB, xz } from "./rust";

interface Bundled {
  text: string;
  sources: string[];
}

async function bundle(entry: string, options: BuildOptions = {}): Promise<Bundled> {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: WEB,
    entryPoints: [join("src", entry)],
    target: ["chrome111", "firefox121", "safari16.4"],
    bundle: true,
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
  });

  return { text: outputFiles[0]?.text ?? "", sources: Object.keys(metafile.inputs) };
}

function packed(id: string, content: Buffer | string): string {
  return `<script id="${id}" type="text/plain">${toBase122(xz(content))}</script>`;
}

/** Nothing is fetched, and no script runs but these. */
function policy(scripts: Bundled[]): string {
  const hashes = scripts.map(({ text }) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`);
  const rules = [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return rules.join("; ");
}

export async function buildPage(): Promise<string> {
  const worker = await bundle("core/worker.ts");
  const program = await bundle("main.tsx", { define: { WORKER_SCRIPT: JSON.stringify(worker.text) } });
  const loader = await bundle("loader.ts");
  const style = await bundle("style/index.css");

  const scripts = [
    packed("licences", credits([worker, program, loader].flatMap((script) => script.sources))),
    packed("library", readFileSync(join(WEB, "generated", "fracas_binding_bg.wasm"))),
    packed("program", program.text),
    `<script>${loader.text}</script>`,
  ];
  const parts: Record<string, string> = {
    policy: policy([loader, program]),
    style: `<style>${style.text}</style>`,
    scripts: scripts.join("\n"),
  };

  const template = readFileSync(join(WEB, "src", "page.html"), "utf8");
  return template.replace(/{{(\w+)}}/g, (_, name: string) => parts[name] ?? "");
}
