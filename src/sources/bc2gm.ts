import { LitmillError } from "../document/errors.js";
import { type Mention, mentionOf } from "../document/mention.js";
import { type Document, RECORD_FORMAT } from "../document/record.js";
import { AnnotationTable } from "./annotation-table.js";
import { siblingNamed } from "./input/companions.js";
import type { InputFile } from "./input/file.js";
import { lineDocuments } from "./line-documents.js";
import type { ReadContext } from "./reader.js";

/** Its offsets count only characters other than white space, and include the end. */
function mentionParser(text: string): (columns: string[]) => Mention {
  const characters = [...text.matchAll(/\S/gu)];
  return ([offsets = ""]) => {
    const [first, last] = (/^(\d+)\s+(\d+)$/.exec(offsets) ?? []).slice(1).map((offset) => characters[Number(offset)]);
    if (!first || !last)
      throw new LitmillError("BAD_DOCUMENT", `"${offsets}" is not a start and an end in the sentence`);
    return mentionOf(text, [{ start: first.index, end: last.index + last[0].length }]);
  };
}

function parseSentence(line: string, genes?: AnnotationTable, others?: AnnotationTable): Document {
  const [, id, text] = /^\s*(\S+)\s?(.*)$/s.exec(line)!;
  const parse = mentionParser(text);
  const entities = genes?.take(id, parse).map((mention, index) => ({ id: `T${index + 1}`, type: "GENE", ...mention }));
  const alternatives = others?.take(id, parse).map(({ start, end }) => ({ start, end }));
  return {
    format: RECORD_FORMAT,
    id,
    text,
    sentences: [{ start: 0, end: text.length }],
    ...(entities && { entities }),
    ...(alternatives && { alternatives }),
  };
}

/** Reads BioCreative II gene mentions: a document for each sentence of the `.in` file. */
export async function* readBc2gm(file: InputFile, { onError }: ReadContext): AsyncGenerator<Document> {
  const tables = [await siblingNamed(file, "gene.eval"), await siblingNamed(file, "altgene.eval")];
  const [genes, others] = await Promise.all(tables.map(async (table) => table && AnnotationTable.read(table, "|")));
  yield* lineDocuments(file, onError, ({ text }) => parseSentence(text, genes, others));
}
