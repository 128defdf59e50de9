/** Hands out ids that are unique in a document, keeping each wanted one the first time that it is asked for. */
export class UniqueIds {
  readonly #wanted: Set<string | undefined>;
  readonly #given = new Set<string>();
  readonly #counts = new Map<string, number>();

  constructor(wanted: (string | undefined)[]) {
    this.#wanted = new Set(wanted);
  }

  take(wanted: string | undefined, prefix: string): string {
    let id = wanted;
    if (!id || this.#given.has(id)) {
      let count = this.#counts.get(prefix) ?? 0;
      do id = prefix + ++count;
      while (this.#wanted.has(id) || this.#given.has(id));
      this.#counts.set(prefix, count);
    }
    this.#given.add(id);
    return id;
  }
}
