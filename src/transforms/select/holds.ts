import { Random } from "../../model/random.js";
import type { Bm25, Profile } from "./bm25.js";
import type { Candidate } from "./filter.js";
import { KeySort } from "./key-sort.js";
import { dateOf } from "./metadata.js";
import { SpillFile } from "./spill-file.js";

export interface Held extends Candidate {
  /** Its number in the input. */
  position: number;
}

/** Takes candidates until the input ends, and then gives back up to `limit` of them. Only sort keys stay in memory. */
export abstract class Hold {
  protected readonly documents = new SpillFile<Held>();
  protected readonly keys: KeySort;
  readonly #limit: number;
  #added = 0;

  constructor(limit: number) {
    this.keys = new KeySort(limit);
    this.#limit = limit;
  }

  /** How many candidates are over the limit. */
  get surplus(): number {
    return Math.max(0, this.#added - this.#limit);
  }

  add(held: Held): void {
    this.keep(held);
    this.#added++;
  }

  /** Long work yields `undefined` at each step, so that the caller can pause or stop it. */
  *release(): Generator<Held | undefined> {
    for (const [, offset] of this.keys.sorted()) yield this.documents.read(offset);
  }

  close(): void {
    this.documents.close();
    this.keys.close();
  }

  protected abstract keep(held: Held): void;

  /** A document that cannot make the cut never reaches the disk. */
  protected keepUnder(key: number, held: Held): void {
    if (this.keys.admits(key)) this.keys.add([key, this.documents.append(held)]);
  }
}

export class NewestFirst extends Hold {
  protected keep(held: Held): void {
    this.keepUnder(dateOf(held.document) ?? 0, held);
  }
}

/** The documents with the highest random keys are a uniform sample. They leave in input order. */
export class Sample extends Hold {
  readonly #random: Random;
  readonly #drawn = new KeySort();

  constructor(size: number, seed: number) {
    super(size);
    this.#random = new Random(seed);
  }

  protected keep(held: Held): void {
    this.keepUnder(this.#random.next(), held);
  }

  override *release(): Generator<Held | undefined> {
    for (const [, offset] of this.keys.sorted()) yield void this.#drawn.add([0, offset]);
    for (const [, offset] of this.#drawn.sorted()) yield this.documents.read(offset);
  }

  override close(): void {
    super.close();
    this.#drawn.close();
  }
}

/** No score is known before the input ends, so every candidate waits on disk. */
export class BestFirst extends Hold {
  readonly #bm25: Bm25;
  readonly #profiles = new SpillFile<[Profile, offset: number]>();

  constructor(limit: number, bm25: Bm25) {
    super(limit);
    this.#bm25 = bm25;
  }

  protected keep(held: Held): void {
    this.#profiles.append([held.profile, this.documents.append(held)]);
  }

  override *release(): Generator<Held | undefined> {
    for (const [profile, offset] of this.#profiles.values()) {
      yield void this.keys.add([this.#bm25.score(profile), offset]);
    }
    for (const [score, offset] of this.keys.sorted()) {
      const held = this.documents.read(offset);
      held.document.selection!.score = Number(score.toPrecision(6));
      yield held;
    }
  }

  override close(): void {
    super.close();
    this.#profiles.close();
  }
}
