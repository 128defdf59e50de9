import { LitmillError } from "../document/errors.js";
import { offsetsOf } from "../document/offsets.js";
import type { ConceptRelation, Document, Entity } from "../document/record.js";
import { checkReferences } from "../document/validate.js";
import { blockDocuments } from "./block-documents.js";
import type { Line } from "./input/decode.js";
import { type InputFile, inputError } from "./input/file.js";
import { conceptNamer, parseIdentifiers } from "./pubtator-identifiers.js";
import { quotedMention } from "./quoted-mention.js";
import type { ReadContext } from "./reader.js";
import { titledAbstract } from "./titled-abstract.js";

const PASSAGE = /^\s*([^\s|]+)\|([ta])\|(.*)$/is;

function parseBlock(lines: Line[], { file, onLeftOut }: ReadContext): Document {
  const [, id, kind, title = ""] = PASSAGE.exec(lines[0].text) ?? [];
  const [, abstractId, , abstract] = PASSAGE.exec(lines[1]?.text ?? "") ?? [];
  const document = titledAbstract(id, title, abstract);
  const { toIndex } = offsetsOf(document.text);
  const entities: Entity[] = [];
  const conceptRelations: ConceptRelation[] = [];

  function readRow(row: string): void {
    const [rowId, ...columns] = row.split("\t").map((column) => column.trim());
    // tmVar's corpus has such a row, between two mentions' texts, and it is no reason to lose the document.
    if (rowId === id && columns.length === 2 && /^\p{L}/u.test(columns[0])) {
      return onLeftOut?.("relation rows that lack a column");
    }
    if (columns.length < 3)
      throw new LitmillError("BAD_DOCUMENT", "expected a mention or a relation, with tabs between its columns");
    if (rowId !== id) throw new LitmillError("BAD_DOCUMENT", `the line belongs to document ${rowId}`);
    if (!/^-?\d/.test(columns[0])) {
      const [type, first, second, novelty] = columns;
      if (!type || !first || !second)
        throw new LitmillError("BAD_DOCUMENT", "a relation needs a type and two identifiers");
      conceptRelations.push({
        type,
        concepts: [first, second],
        ...(novelty && { novel: novelty.toLowerCase() === "novel" }),
      });
      return;
    }
    const [start, end, quoted, type, identifiers, note] = columns;
    if (!type) throw new LitmillError("BAD_DOCUMENT", "the mention has no type");
    const span = { start: toIndex(Number(start)), end: toIndex(Number(end)) };
    const mention = quotedMention(document.text, [span], quoted);
    entities.push({
      id: `T${entities.length + 1}`,
      type,
      ...mention,
      ...parseIdentifiers(identifiers, type),
      ...(note && { note }),
    });
  }

  lines.forEach((line, index) => {
    try {
      if (line.fault) throw line.fault;
      if (index === 0 && kind?.toLowerCase() !== "t") {
        throw new LitmillError("BAD_DOCUMENT", "expected a title line, ID|t|TITLE");
      }
      if (index > (abstractId === id ? 1 : 0)) readRow(line.text);
    } catch (error) {
      throw inputError(error, { file, line: line.number, documentId: id });
    }
  });

  const normOf = conceptNamer(entities);
  for (const relation of conceptRelations)
    relation.concepts = [normOf(relation.concepts[0]), normOf(relation.concepts[1])];
  try {
    checkReferences({ ...document, entities });
  } catch (error) {
    throw inputError(error, { line: lines[0].number, documentId: id });
  }
  return { ...document, entities, ...(conceptRelations.length > 0 && { conceptRelations }) };
}

export async function* readPubtator(file: InputFile, context: ReadContext): AsyncGenerator<Document> {
  let run = { id: "", length: 0 };
  const begins = ({ text }: Line): boolean => PASSAGE.exec(text)?.[2].toLowerCase() === "t";
  for await (const document of blockDocuments(file, context.onError, begins, (block) => parseBlock(block, context))) {
    // The passages of a full text follow each other under one id, each with offsets of its own.
    run = { id: document.id, length: document.id === run.id ? run.length + 1 : 1 };
    yield run.length === 1 ? document : { ...document, id: `${run.id}-${run.length}` };
  }
}
