import { LitmillError } from "../document/errors.js";
import { offsetsOf } from "../document/offsets.js";
import type { Argument, Document } from "../document/record.js";
import { checkReferences } from "../document/validate.js";
import { AnnotationTable } from "./annotation-table.js";
import { chemprotTable } from "./input/companions.js";
import { type InputFile, inputError } from "./input/file.js";
import { lineDocuments } from "./line-documents.js";
import { quotedMention } from "./quoted-mention.js";
import type { ReadContext } from "./reader.js";
import { titledAbstract } from "./titled-abstract.js";

function expectColumns(holds: boolean, names: string): void {
  if (!holds) throw new LitmillError("BAD_DOCUMENT", `expected these columns, with tabs between them: PMID, ${names}`);
}

function parseRelation([type, ...columns]: string[]): { type: string; args: Argument[] } {
  const refs = columns
    .slice(0, 2)
    .flatMap((column, index) => new RegExp(`^Arg${index + 1}:(.+)`, "i").exec(column)?.[1] ?? []);
  expectColumns(refs.length === 2, "group, Arg1:ID, Arg2:ID");
  return { type: type.toUpperCase(), args: refs.map((ref, index) => ({ role: `Arg${index + 1}`, ref })) };
}

function parseAbstract(line: string, mentions?: AnnotationTable, gold?: AnnotationTable): Document {
  const [pmid, title, ...abstract] = line.split("\t");
  expectColumns(abstract.length > 0 && /^\d+$/.test(pmid.trim()), "title, abstract");
  const document = titledAbstract(pmid.trim(), title, abstract.join("\t"));
  const { toIndex } = offsetsOf(document.text);
  if (mentions) {
    document.entities = mentions.take(document.id, ([id, type, start, end, quoted]) => {
      expectColumns(quoted !== undefined && id !== "" && type !== "", "id, type, start, end, text");
      const span = { start: toIndex(Number(start)), end: toIndex(Number(end)) };
      return { id, type, ...quotedMention(document.text, [span], quoted) };
    });
  }
  if (gold)
    document.relations = gold
      .take(document.id, parseRelation)
      .map((relation, index) => ({ id: `R${index + 1}`, ...relation }));
  try {
    checkReferences(document);
  } catch (error) {
    throw inputError(error, { documentId: document.id });
  }
  return document;
}

/** Reads ChemProt's abstracts with its entities, and the scored relations, which are those of its gold standard. */
export async function* readChemprot(file: InputFile, { onError }: ReadContext): AsyncGenerator<Document> {
  const tables = [await chemprotTable(file, "entities"), await chemprotTable(file, "gold_standard")];
  const [mentions, gold] = await Promise.all(tables.map(async (table) => table && AnnotationTable.read(table, "\t")));
  yield* lineDocuments(file, onError, ({ text }) => parseAbstract(text, mentions, gold));
  for (const table of [mentions, gold]) table?.reportRest(onError);
}
