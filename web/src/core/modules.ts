// The library emits a module for each case. Its functions go into the library's own table, so calls skip JavaScript.

const freePlaces: number[] = [];

function start(bytes: Uint8Array<ArrayBuffer>, memory: WebAssembly.Memory): WebAssembly.Instance | undefined {
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(bytes), { fracas: { memory } });
  } catch {
    // It is past one of the browser's limits, and the library will interpret it.
    return undefined;
  }
}

/** The place of each of its functions, in the order of their names. */
export function installModule(
  bytes: Uint8Array<ArrayBuffer>,
  memory: WebAssembly.Memory,
  table: WebAssembly.Table,
): Uint32Array | undefined {
  const instance = start(bytes, memory);

  const install = (exported: WebAssembly.ExportValue): number => {
    const place = freePlaces.pop() ?? table.grow(1);
    table.set(place, exported);
    return place;
  };
  return instance && Uint32Array.from(Object.values(instance.exports), install);
}

export function removeModule(places: Uint32Array, table: WebAssembly.Table): void {
  places.forEach((place) => table.set(place, null));
  freePlaces.push(...places);
}
