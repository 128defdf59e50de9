import { mentionOf } from "../../document/mention.js";
import { offsetsOf } from "../../document/offsets.js";
import { type Document, RECORD_FORMAT, type Span } from "../../document/record.js";
import { checkReferences } from "../../document/validate.js";
import type { ReadContext } from "../reader.js";
import { annotationsOf } from "./annotations.js";
import { Layout } from "./layout.js";
import { inferredMetadata, isOwnDocument, statedMetadata } from "./metadata.js";
import { REFERENCES, sectionsOf } from "./sections.js";
import { type BiocDocument, SPAN_INFONS } from "./structure.js";

function statedSpans(text: string, infon = ""): Span[] {
  const { toIndex } = offsetsOf(text);
  return Array.from(infon.matchAll(/(\d+)-(\d+)/g), ([, first, last]) => {
    const { start, end } = mentionOf(text, [{ start: toIndex(Number(first)), end: toIndex(Number(last)) }]);
    return { start, end };
  });
}

/** A list of only some passages' sentences would hide the other passages from later stages. */
function sentencesOf({ passages }: BiocDocument, layout: Layout, { onLeftOut }: ReadContext): Span[] {
  const sentences = passages.flatMap(({ sentences }) => sentences);
  if (sentences.some(({ infons }) => Object.keys(infons).length > 0)) onLeftOut?.("the infons of sentences");
  if (passages.every(({ text, sentences }) => text === "" || sentences.length > 0)) {
    return passages.flatMap((passage) => layout.sentenceSpans(passage));
  }
  if (sentences.length > 0) onLeftOut?.("sentence boundaries that only some passages have");
  return [];
}

export function documentFromBioc(bioc: BiocDocument, context: ReadContext): Document {
  const isOwn = isOwnDocument(bioc);
  const layout = new Layout(bioc, isOwn);
  const { text } = layout;
  if (!isOwn && bioc.passages.some((passage) => passage.text === "" && passage.annotations.length > 0)) {
    context.onLeftOut?.("the text of some passages, of which it has only what annotations quote");
  }
  const sections = sectionsOf(layout.spans);
  const meta = { ...statedMetadata(bioc), ...(!isOwn && inferredMetadata(bioc, sections, text)) };
  const [sentences, skipped] = isOwn
    ? SPAN_INFONS.map((key) => statedSpans(text, bioc.infons[key]))
    : [
        sentencesOf(bioc, layout, context),
        // References may be annotated, so they stay in the text, but no stage reads them.
        sections.filter(({ type }) => type === REFERENCES).map(({ start, end }) => ({ start, end })),
      ];
  const document: Document = {
    format: RECORD_FORMAT,
    id: bioc.id,
    ...(Object.keys(meta).length > 0 && { meta }),
    text,
    ...Object.fromEntries(Object.entries({ sections, sentences, skipped }).filter(([, spans]) => spans.length > 0)),
    ...annotationsOf(bioc, layout, context),
  };
  checkReferences(document);
  return document;
}
