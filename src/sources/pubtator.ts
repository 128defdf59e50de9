import { LitmillError } from "../document/errors.js";
import { offsetsOf } from "../document/offsets.js";
import type { ConceptRelation, Document, Entity } from "../document/record.js";
import { type Line, MAX_TEXT_BYTES, textLines, tooLarge } from "./input/decode.js";
import { type InputFile, inputError } from "./input/file.js";
import { quotedMention } from "./quoted-mention.js";
import type { ReadContext } from "./reader.js";
import { titledAbstract } from "./titled-abstract.js";

const PASSAGE = /^\s*([^\s|]+)\|([ta])\|(.*)$/is;
const TAXON = /\(tax:(\d+)\)/gi;
// `c|SUB|C|444+62|A` is one identifier of a variant, though `|` and `+` join other identifiers.
const VARIANT = /^[cgprmn]?\|[a-z]+\|/i;

function parseIdentifiers(column = ""): Pick<Entity, "norms" | "species"> {
  const norms = column
    .replace(TAXON, "")
    .split(/[,;]/)
    .flatMap((part) => (VARIANT.test(part.trim()) ? [part] : part.split(/[|+]/)))
    .map((norm) => norm.trim())
    .filter((norm) => !["", "-", "-1"].includes(norm));
  const species = new Set(Array.from(column.matchAll(TAXON), (match) => match[1]));
  return {
    ...(norms.length > 0 && { norms: [...new Set(norms)] }),
    ...(species.size === 1 && { species: [...species][0] }),
  };
}

/** The lines of each document: from its title line to the next one. */
async function* blocks(file: InputFile): AsyncGenerator<Line[]> {
  let block: Line[] = [];
  let size = 0;
  let afterBlank = false;
  for await (const line of textLines(file)) {
    const blank = !line.fault && line.text.trim() === "";
    const begins = line.fault ? afterBlank : PASSAGE.exec(line.text)?.[2].toLowerCase() === "t";
    afterBlank = blank;
    if (blank) continue;
    if (begins && block.length > 0) {
      yield block;
      block = [];
      size = 0;
    }
    if (size > MAX_TEXT_BYTES) continue;
    size += line.text.length + 1;
    block.push(size > MAX_TEXT_BYTES ? { ...line, fault: tooLarge("the document", MAX_TEXT_BYTES) } : line);
  }
  if (block.length > 0) yield block;
}

function parseBlock(lines: Line[], file: string): Document {
  const [, id, kind, title = ""] = PASSAGE.exec(lines[0].text) ?? [];
  const [, abstractId, , abstract] = PASSAGE.exec(lines[1]?.text ?? "") ?? [];
  const document = titledAbstract(id, title, abstract);
  const { toIndex } = offsetsOf(document.text);
  const entities: Entity[] = [];
  const conceptRelations: ConceptRelation[] = [];

  function readRow(row: string): void {
    const [rowId, ...columns] = row.split("\t").map((column) => column.trim());
    if (columns.length < 3)
      throw new LitmillError("BAD_DOCUMENT", "expected a mention or a relation, with tabs between its columns");
    if (rowId !== id) throw new LitmillError("BAD_DOCUMENT", `the line belongs to document ${rowId}`);
    if (!/^-?\d/.test(columns[0])) {
      const [type, first, second, novelty] = columns;
      conceptRelations.push({
        type,
        concepts: [first, second],
        ...(novelty && { novel: novelty.toLowerCase() === "novel" }),
      });
      return;
    }
    const [start, end, quoted, type, identifiers] = columns;
    if (!type) throw new LitmillError("BAD_DOCUMENT", "the mention has no type");
    const span = { start: toIndex(Number(start)), end: toIndex(Number(end)) };
    const mention = quotedMention(document.text, [span], quoted);
    entities.push({ id: `T${entities.length + 1}`, type, ...mention, ...parseIdentifiers(identifiers) });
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

  return { ...document, entities, ...(conceptRelations.length > 0 && { conceptRelations }) };
}

export async function* readPubtator(file: InputFile, { onError }: ReadContext): AsyncGenerator<Document> {
  let run = { id: "", length: 0 };
  for await (const block of blocks(file)) {
    let document: Document;
    try {
      document = parseBlock(block, file.path);
    } catch (error) {
      onError(inputError(error, { file: file.path }));
      continue;
    }
    // The passages of a full text follow each other under one id, each with offsets of its own.
    run = { id: document.id, length: document.id === run.id ? run.length + 1 : 1 };
    yield run.length === 1 ? document : { ...document, id: `${run.id}-${run.length}` };
  }
}
