import type { Place } from "../document/errors.js";
import type { Document } from "../document/record.js";

/** Beside the documents, so that no output shows it. A stage that makes a new document of one loses it. */
const origins = new WeakMap<Document, Place>();

export function noteOrigin(document: Document, place: Place): Document {
  origins.set(document, place);
  return document;
}

/** The file and line that a document was read from, as far as they are known, and its id. */
export function placeOf(document: Document): Place {
  return { ...origins.get(document), documentId: document.id };
}
