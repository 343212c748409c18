import { consult } from "../core/pool";
import type { Catalogue } from "../core/types";

/** It is there before anything is drawn. */
export let catalogue: Catalogue;

export async function loadCatalogue(): Promise<void> {
  catalogue = await consult((library) => library.catalogue());
}
