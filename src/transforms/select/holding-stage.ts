import { addAbortSignal, Transform, type TransformCallback } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { failOnError, LitmillError } from "../../document/errors.js";
import type { Document } from "../../document/record.js";
import { BUFFERED_DOCUMENTS, documentError } from "../../stream/stage.js";
import type { Candidate } from "./filter.js";
import type { Held, Hold } from "./holds.js";
import type { DropReason, SelectOptions } from "./options.js";

/** How long the event loop may wait, and with it Ctrl-C and the progress line. */
const STEPS_BETWEEN_PAUSES = 1024;

type Admit = (document: Document) => Candidate | undefined;

/** Passes the admitted documents through each hold in turn, once the input has ended. Deletions leave at once. */
export class HoldingStage extends Transform {
  readonly #admit: Admit;
  readonly #holds: [DropReason, Hold][];
  readonly #options: SelectOptions;
  /** A document that left after its own deletion would come back to life downstream. */
  readonly #deletedAt = new Map<string, number>();
  #position = 0;
  #resume?: () => void;

  /** Each hold comes with the reason for which its surplus is dropped. */
  constructor(admit: Admit, holds: [DropReason, Hold][], options: SelectOptions) {
    super({ objectMode: true, highWaterMark: BUFFERED_DOCUMENTS });
    this.#admit = admit;
    this.#holds = holds;
    this.#options = options;
    // Not in the call above: a signal that has fired already would destroy the stream before it has its fields.
    if (options.signal) addAbortSignal(options.signal, this);
  }

  override _transform(document: Document, _encoding: string, done: TransformCallback): void {
    const position = this.#position++;
    if (document.deleted) {
      this.#deletedAt.set(document.id, position);
      return done(null, document);
    }
    try {
      this.#attempt(document, () => {
        const candidate = this.#admit(document);
        if (candidate) this.#holds[0][1].add({ ...candidate, position });
      });
    } catch (error) {
      return done(error as Error);
    }
    done();
  }

  override _flush(done: TransformCallback): void {
    this.#release().then(() => done(), done);
  }

  override _read(size: number): void {
    this.#resume?.();
    super._read(size);
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    for (const [, hold] of this.#holds) hold.close();
    this.#resume?.();
    done(error);
  }

  async #release(): Promise<void> {
    let steps = 0;
    for (const [index, [reason, hold]] of this.#holds.entries()) {
      const next = this.#holds.at(index + 1)?.[1];
      if (hold.surplus > 0) this.#options.onDrop?.(reason, hold.surplus);
      for (const held of hold.release()) {
        if (held && next) this.#attempt(held.document, () => next.add(held));
        else if (held) await this.#send(held);
        if (++steps % STEPS_BETWEEN_PAUSES === 0) await setImmediate();
        if (this.destroyed) return;
      }
      hold.close();
    }
  }

  async #send({ document, position }: Held): Promise<void> {
    if ((this.#deletedAt.get(document.id) ?? -1) > position) return this.#options.onDrop?.("deleted", 1);
    await new Promise<void>((resolve) => {
      this.#resume = resolve;
      if (this.push(document)) resolve();
    });
  }

  #attempt({ id }: Document, step: () => void): void {
    try {
      step();
    } catch (error) {
      // A full disk is no fault of one document, and ends the run.
      if (error instanceof LitmillError && error.code === "WRITE_FAILED") throw error;
      (this.#options.onError ?? failOnError)(documentError(error, id));
    }
  }
}
