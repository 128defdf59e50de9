import { LitmillError } from "../document/errors.js";
import { type Offsets, offsetsOf } from "../document/offsets.js";
import { type Document, type Entity, RECORD_FORMAT, type Relation, type Span } from "../document/record.js";
import { checkReferences } from "../document/validate.js";
import { inputError } from "./input/file.js";
import { quotedMention } from "./quoted-mention.js";
import { readXmlRecords, type XmlFormat, type XmlReader } from "./xml-records.js";
import { childElements, findAll, type XmlElement } from "./xml-tree.js";

/** The unified PPI corpora and the DDI corpus share a layout: sentences that hold entities and pairs of them. */
interface Dialect {
  /** The type of a relation that states none. */
  name: "PPI" | "DDI";
  includesEnd: boolean;
}

function attribute({ name, attributes }: XmlElement, key: string): string {
  const value = attributes[key];
  // Only a sentence may be empty.
  if (value === undefined || (value === "" && key !== "text"))
    throw new LitmillError("BAD_DOCUMENT", `an <${name}> element has no ${key} attribute`);
  return value;
}

/** A sentence's text, which begins at `base` in its document's. */
interface Sentence extends Offsets {
  text: string;
  base: number;
}

function parseEntity(element: XmlElement, { text, base, toIndex }: Sentence, { includesEnd }: Dialect): Entity {
  const pieces = attribute(element, "charOffset")
    .split(/[,;]/)
    .map((piece) => {
      const [start, end] = piece.split("-").map(Number);
      return { start: toIndex(start), end: toIndex(end + Number(includesEnd)) };
    });
  const mention = quotedMention(text, pieces, element.attributes.text ?? "");
  const shift = ({ start, end }: Span): Span => ({ start: base + start, end: base + end });
  return {
    id: attribute(element, "id"),
    type: element.attributes.type || "Entity",
    ...mention,
    ...shift(mention),
    fragments: mention.fragments?.map(shift),
  };
}

/** Negative pairs are left out: they are all the other pairs of a sentence. */
function isPositive({ name, attributes }: XmlElement): boolean {
  return name === "interaction" || (name === "pair" && /^true$/i.test(attributes.ddi ?? attributes.interaction ?? ""));
}

function parseRelation(element: XmlElement, { name }: Dialect): Relation {
  const args = [1, 2].map((number) => ({ role: `Arg${number}`, ref: attribute(element, `e${number}`) }));
  return { id: attribute(element, "id"), type: element.attributes.type || name, args };
}

function parseDocument(record: XmlElement, id: string, dialect: Dialect): Document {
  const elements = findAll(record, "sentence");
  if (elements.length === 0)
    throw new LitmillError("BAD_DOCUMENT", `no <sentence> element, so this is not ${dialect.name} XML`);
  let text = "";
  const sentences: Span[] = [];
  const entities: Entity[] = [];
  for (const element of elements) {
    // A line break would end the sentence for later stages; a space keeps the offsets.
    const sentence = attribute(element, "text").replace(/[\r\n]/g, " ");
    if (text) text += " ";
    const start = text.length + sentence.length - sentence.trimStart().length;
    if (sentence.trim()) sentences.push({ start, end: start + sentence.trim().length });
    const placed = { text: sentence, base: text.length, ...offsetsOf(sentence) };
    for (const entity of findAll(element, "entity")) entities.push(parseEntity(entity, placed, dialect));
    text += sentence;
  }
  const relations = elements
    .flatMap(childElements)
    .filter(isPositive)
    .map((element) => parseRelation(element, dialect));
  const pmid = record.attributes.PMID ?? record.attributes.origId ?? "";
  const meta = /^\d+$/.test(pmid) ? { pmid } : undefined;
  const document: Document = { format: RECORD_FORMAT, id, meta, text, sentences, entities, relations };
  checkReferences(document);
  return document;
}

function readerOf(dialect: Dialect): XmlReader {
  return (chunks, context) => {
    const format: XmlFormat = {
      name: `${dialect.name} XML`,
      records: ["document"],
      sets: [],
      ignored: new Set(["sentenceanalyses", "analyses"]),
      idOf: ({ attributes }) => attributes.id || undefined,
      toDocuments(record, id) {
        try {
          return [parseDocument(record, id, dialect)];
        } catch (error) {
          context.onError(inputError(error, { file: context.file, documentId: id }));
          return [];
        }
      },
    };
    return readXmlRecords(format, chunks, context);
  };
}

export const readPpi = readerOf({ name: "PPI", includesEnd: false });
export const readDdi = readerOf({ name: "DDI", includesEnd: true });
