// Files that she has brought, on their way to the library.

import { unzipSync, type UnzipFileInfo } from "fflate";
import { toBase64 } from "../core/bytes";
import { Refusal } from "../core/refusal";
import type { Attachment } from "../core/types";
import { catalogue } from "../state/catalogue";

const RUN_FILE = /(^|\/)run\.json$/;
/** Folders, and what a system adds to an archive. */
const NO_FILE = /\/$|(^|\/)(\.|__MACOSX)/;

function checkSizes(files: { name: string; size: number }[]): void {
  const large = files.find((file) => file.size > catalogue.mostFileBytes);
  if (large) {
    throw Refusal.of(
      `${large.name} is too large`,
      `The page takes none over ${catalogue.mostFileBytes >> 20} MB`,
    );
  }

  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > catalogue.mostFiles || bytes > catalogue.mostSetupBytes) {
    const limit = `${catalogue.mostFiles} files and ${catalogue.mostSetupBytes >> 20} MB`;
    throw Refusal.of("these are too many files, or too large", `The limit is ${limit}`);
  }
}

/** Of a zip of results, only the run is wanted, since all the rest is made from that. */
async function unzipped(zip: File): Promise<File[]> {
  const bytes = new Uint8Array(await zip.arrayBuffer());

  const unzip = (filter: (member: UnzipFileInfo) => boolean): File[] => {
    try {
      return Object.entries(unzipSync(bytes, { filter })).map(([name, own]) => new File([own], name));
    } catch {
      throw Refusal.of(`${zip.name} is damaged, or is no zip`, "Unpack it yourself, and bring its files");
    }
  };

  const members: { name: string; size: number }[] = [];
  unzip(({ name, originalSize }) => members.push({ name, size: originalSize }) < 0);

  const runs = members.filter(({ name }) => RUN_FILE.test(name));
  const wanted = (runs.length > 0 ? runs : members).filter(({ name }) => !NO_FILE.test(name));
  if (wanted.length === 0) throw Refusal.of(`${zip.name} is empty`, "Bring a zip with a scenario or a run");

  checkSizes(wanted);
  return unzip((member) => wanted.some(({ name }) => name === member.name));
}

async function attachment(file: File): Promise<Attachment> {
  const base64 = await toBase64(file).catch(() => {
    throw Refusal.of(`${file.name} cannot be read`, "If it is a folder, bring the files that are in it");
  });
  return { name: file.name, base64 };
}

export async function attachments(brought: File[]): Promise<Attachment[]> {
  checkSizes(brought);

  const files = [];
  for (const file of brought) files.push(...(/\.zip$/i.test(file.name) ? await unzipped(file) : [file]));

  checkSizes(files);
  return Promise.all(files.map(attachment));
}
