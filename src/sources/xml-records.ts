import { type ErrorCode, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import type { ReadContext } from "./reader.js";
import { MAX_RECORD_LENGTH, XmlCutter, type XmlPiece } from "./xml-cutter.js";
import { XmlEnvelope } from "./xml-envelope.js";
import { parseElement, type XmlElement, type XmlFault } from "./xml-tree.js";

/** An XML format whose files are a series of records. */
export interface XmlFormat {
  /** As messages name it. */
  name: string;
  /** The elements that are records, the main one first. */
  records: string[];
  /** The root elements that may rightly hold no record. */
  sets: string[];
  /** Elements that are never read, and so never kept in memory. */
  ignored: ReadonlySet<string>;
  /** Also asked of a record that broke off. */
  idOf(record: XmlElement): string | undefined;
  toDocuments(record: XmlElement, id: string): Document[];
}

const LENGTH_LIMIT = `${MAX_RECORD_LENGTH.toLocaleString("en")} characters`;

/** Yields the documents of each record as soon as it ends. A bad record is reported, and the rest go on. */
export async function* readXmlRecords(
  format: XmlFormat,
  chunks: AsyncIterable<string>,
  { file, stem, onError }: ReadContext,
): AsyncGenerator<Document> {
  const report = (code: ErrorCode, reason: string, line?: number, documentId?: string): void =>
    onError(new LitmillError(code, reason, { file, line, documentId }));
  const envelope = new XmlEnvelope();
  let records = 0;
  let isExplained = false;
  let isTruncated = false;

  for await (const pieces of cut(chunks, format.records)) {
    for (const piece of pieces) {
      if (piece.kind === "between") {
        for (const message of envelope.write(piece.xml)) {
          report("BAD_DOCUMENT", `the service sent an error in place of a record: ${message}`);
          isExplained = true;
        }
        if (envelope.isOverlong) return report("TOO_LARGE", `no <${format.records[0]}> within ${LENGTH_LIMIT}`);
        continue;
      }
      records++;
      envelope.noteRecord();
      isTruncated = piece.kind === "truncated";
      const { root, fault: parserFault } = parseElement(piece.xml, format.ignored);
      const id = format.idOf(root);
      const fault = cutFault(piece, root) ?? parserFault;
      if (fault) report(fault.code, fault.reason, piece.line + fault.line - 1, id);
      else {
        const fallbackId = records === 1 ? stem : `${stem}-${records}`;
        let documents: Document[] = [];
        try {
          documents = format.toDocuments(root, id ?? fallbackId);
        } catch (error) {
          if (!(error instanceof LitmillError)) throw error;
          report(error.code, error.reason, piece.line, id);
        }
        for (const document of documents) yield detach(document);
      }
    }
  }

  if (isTruncated) return;
  const { root, open, isBlank, endsInMarkup } = envelope;
  if (records === 0 && !isExplained && !isBlank && !format.sets.includes(root ?? "")) {
    const found = root === undefined ? "no XML element" : `<${root}> with no <${format.records[0]}> in it`;
    report("BAD_INPUT", `expected ${format.name}, but found ${found}`);
  } else if (open.length > 0 || endsInMarkup) {
    report("BAD_INPUT", `the file is truncated: it ends ${open.length > 0 ? `before </${open[0]}>` : "inside a tag"}`);
  }
}

async function* cut(chunks: AsyncIterable<string>, recordNames: string[]): AsyncGenerator<XmlPiece[]> {
  const cutter = new XmlCutter(recordNames);
  for await (const chunk of chunks) yield cutter.write(chunk);
  yield cutter.end();
}

/** What is wrong with a piece as a whole, which says more than the parser's complaint about it. */
function cutFault({ kind, xml }: XmlPiece, { name }: XmlElement): XmlFault | undefined {
  const fault = (reason: string, code: ErrorCode = "BAD_DOCUMENT"): XmlFault => ({ code, reason, line: 1 });
  if (kind === "too-long") return fault(`the record is longer than ${LENGTH_LIMIT}`, "TOO_LARGE");
  if (kind === "truncated") return fault(`the file is truncated: it ends inside this <${name}>`);
  if (kind === "unclosed") return fault(`malformed XML: this <${name}> has not ended where the next record begins`);
  if (kind === "unopened") return fault(`malformed XML: ${xml} has no start tag`);
  return undefined;
}

/** Copies the strings, since V8 keeps a whole record alive for one slice of it, and drops undefined fields. */
function detach(document: Document): Document {
  // A text of several paragraphs was joined from them, and so is a copy already.
  const isJoined = document.text.includes("\n");
  const copy = JSON.parse(JSON.stringify(isJoined ? { ...document, text: "" } : document)) as Document;
  if (isJoined) copy.text = document.text;
  return copy;
}
