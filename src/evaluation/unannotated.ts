import type { Document, Span } from "../document/record.js";
import { withoutAnnotations } from "../model/annotations.js";

/** The document without the annotations that touch one of the spans, which nobody has annotated. */
export function withoutSkipped(document: Document, skipped: Span[] = []): Document {
  if (skipped.length === 0) return document;
  return withoutAnnotations(document, (annotation) => {
    const span = "trigger" in annotation ? annotation.trigger : "start" in annotation ? annotation : undefined;
    return span !== undefined && skipped.some(({ start, end }) => start < span.end && span.start < end);
  });
}
