const PAGE_BITS = 2048;
const NUMBERED = /^(\D*)([1-9]\d{0,14})$/;

/** A set of ids that takes about a bit for each numbered one. A `Set` could not hold all of PubMed. */
export class IdSet {
  readonly #pages = new Map<string, Uint8Array>();
  readonly #others = new Set<string>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  has(id: string): boolean {
    const place = placeOf(id);
    if (!place) return this.#others.has(id);
    return ((this.#pages.get(place.page)?.[place.byte] ?? 0) & place.mask) !== 0;
  }

  /** Tells whether the id is new. */
  add(id: string): boolean {
    if (this.has(id)) return false;
    const place = placeOf(id);
    if (place) {
      const page = this.#pages.get(place.page) ?? new Uint8Array(PAGE_BITS / 8);
      page[place.byte] |= place.mask;
      this.#pages.set(place.page, page);
    } else this.#others.add(id);
    this.#size++;
    return true;
  }
}

function placeOf(id: string): { page: string; byte: number; mask: number } | undefined {
  const match = NUMBERED.exec(id);
  if (!match) return undefined;
  const number = Number(match[2]);
  const bit = number % PAGE_BITS;
  return { page: match[1] + Math.floor(number / PAGE_BITS), byte: bit >> 3, mask: 1 << (bit & 7) };
}
