import type { Document } from "../document/record.js";
import type { Delivery, FilePosition } from "../sources/services/delivery.js";

/** A plain field, since documents cross threads. Ids would not do: a record and its revision share theirs. */
const TICKET = "litmillTicket";

interface Entry extends Omit<Delivery, "document"> {
  documentId?: string;
}

/**
 * The deliveries between the source and the state. Stages keep their order, so when a document reaches
 * the sink, each earlier one has been written, dropped or reported.
 */
export class InFlight {
  readonly #entries: Entry[] = [];
  readonly #failed = new Set<string>();
  /** The ticket of the first entry. */
  #settled = 0;
  #lastArrived = -1;
  #isInOrder = true;
  #hasSourceEnded = false;
  /** No stage holds everything back. */
  #isStreaming = false;

  async *issue(deliveries: AsyncIterable<Delivery>): AsyncGenerator<Document> {
    for await (const { document, ...rest } of deliveries) {
      const ticket = this.#settled + this.#entries.length;
      this.#entries.push({ ...rest, documentId: document?.id });
      if (document) yield { ...document, [TICKET]: ticket };
    }
    this.#hasSourceEnded = true;
  }

  /** A document that failed in a stage is left for the next run. */
  fail(documentId?: string): void {
    if (documentId !== undefined) this.#failed.add(documentId);
  }

  /** Takes the ticket off. `follows` is that ticket, if all earlier ones are through and none of the later. */
  arrive({ [TICKET]: ticket, ...document }: Document): { document: Document; follows?: number } {
    const last = this.#lastArrived;
    if (typeof ticket !== "number" || ticket < last) this.#isInOrder = false;
    else this.#lastArrived = ticket;
    // A stage that sorts gives its documents only after the source has ended, but may let deletions by before.
    this.#isStreaming ||= !this.#hasSourceEnded && !document.deleted;
    const isBoundary = this.#isStreaming && this.#isInOrder && this.#lastArrived > last;
    return { document, follows: isBoundary ? this.#lastArrived : undefined };
  }

  /** Gives up what the state should remember of the deliveries before `ticket`. Without one, the run has ended. */
  settle(ticket = this.#hasSourceEnded ? Infinity : this.#lastArrived + 1): {
    keys: string[];
    position?: FilePosition;
  } {
    const entries = this.#entries.splice(0, ticket - this.#settled);
    this.#settled += entries.length;
    return {
      keys: entries.flatMap(({ keys, documentId = "" }) => (this.#failed.has(documentId) ? [] : keys)),
      position: entries.findLast(({ position }) => position)?.position,
    };
  }
}
