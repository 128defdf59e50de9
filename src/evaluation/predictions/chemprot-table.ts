import { type ErrorHandler, LitmillError } from "../../document/errors.js";
import { type Document, RECORD_FORMAT, type Relation } from "../../document/record.js";
import { peek } from "../../sources/input/bytes.js";
import { annotatedFile, isAnnotationFile } from "../../sources/input/companions.js";
import { textLines } from "../../sources/input/decode.js";
import { type InputFile, inputError } from "../../sources/input/file.js";

const HEAD_BYTES = 4096;
// Spreadsheets put quotes around fields, and commas or semicolons between them.
const SEPARATORS = /[\s,;"]+/;
const ROW = /^(\S+) (CPR:\d+) ARG1: ?(\S+) ARG2: ?(\S+)$/;

/** The file, ready to be read, if it is a ChemProt submission: not JSON, nor one table of a whole corpus. */
export async function asChemProtTable(file: InputFile): Promise<InputFile | undefined> {
  if (!file.named && !/\.[tc]sv$/i.test(file.name)) return undefined;
  if (isAnnotationFile(file.name) && (await annotatedFile(file))) return undefined;
  try {
    const { head, bytes, close } = await peek(file.open(), ({ length }) => length >= HEAD_BYTES);
    if (/^[^{]*CPR:\d/i.test(head.toString("utf8", 0, HEAD_BYTES))) return { ...file, open: () => bytes };
    await close();
    return undefined;
  } catch (error) {
    throw inputError(error, { file: file.path });
  }
}

/** Reads lines of `PMID CPR:4 Arg1:T1 Arg2:T2`, in any letter case, as relations between gold's entities. */
export async function readChemProtTable(
  file: InputFile,
  gold: ReadonlyMap<string, Document>,
  onError: ErrorHandler,
): Promise<Document[]> {
  const goldByKey = new Map([...gold].map(([id, document]) => [id.toUpperCase(), document]));
  const relations = new Map<string, Relation[]>();

  function readRow(text: string, line: number): void {
    const fields = text.toUpperCase().split(SEPARATORS).filter(Boolean);
    const isHeading = relations.size === 0 && !/^\d|CPR:|ARG[12]:/.test(fields.join());
    if (fields.length === 0 || isHeading) return;
    const [, key, type, ...ids] = ROW.exec(fields.join(" ")) ?? [];
    if (!key) throw new LitmillError("BAD_DOCUMENT", "expected four columns: PMID, CPR:GROUP, Arg1:ID and Arg2:ID");
    const document = goldByKey.get(key);
    const id = document?.id ?? key;
    const found = relations.get(id) ?? [];
    relations.set(id, found);
    if (!document) return;
    const args = ids.map((wanted, index) => {
      const entity = document.entities?.find((candidate) => candidate.id.toUpperCase() === wanted);
      if (entity) return { role: `Arg${index + 1}`, ref: entity.id };
      throw new LitmillError("BAD_DOCUMENT", `gold has no entity ${wanted}`, { documentId: id });
    });
    found.push({ id: `R${line}`, type, args });
  }

  for await (const { text, number, fault } of textLines(file)) {
    try {
      if (fault) throw fault;
      readRow(text, number);
    } catch (error) {
      onError(inputError(error, { file: file.path, line: number }));
    }
  }

  // A table has no line for a document in which nothing was found, unless it is for other documents altogether.
  const coversGold = [...relations.keys()].some((id) => gold.has(id));
  return [...new Set([...relations.keys(), ...(coversGold ? gold.keys() : [])])].map((id) => {
    const { text = "", entities } = gold.get(id) ?? {};
    return { format: RECORD_FORMAT, id, text, entities, relations: relations.get(id) };
  });
}
