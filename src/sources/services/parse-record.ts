import { Readable } from "node:stream";
import { LitmillError } from "../../document/errors.js";
import type { FormatReader } from "../reader.js";
import type { Outcome } from "./service.js";

/** Reads the XML of one article. `stem` is its id if it states none. */
export async function parseRecord(reader: FormatReader, xml: string, file: string, stem = ""): Promise<Outcome> {
  let fault = new LitmillError("BAD_DOCUMENT", "the record is empty", { file });
  const onError = (error: LitmillError): void => {
    // A line number would point into a reply that the user never sees.
    fault = new LitmillError(error.code === "TOO_LARGE" ? error.code : "BAD_DOCUMENT", error.reason, {
      file,
      documentId: error.place.documentId ?? (stem || undefined),
    });
  };
  for await (const document of reader(Readable.from([xml]), { file, stem, onError })) return document;
  return fault;
}

export function idOfOutcome(outcome: Outcome): string | undefined {
  return outcome instanceof LitmillError ? outcome.place.documentId : outcome.id;
}
