import { isUtf8 } from "node:buffer";
import { type ErrorCode, LitmillError, messageOf } from "../document/errors.js";
import { checkTextLength } from "../document/limits.js";
import type { Document } from "../document/record.js";
import { NOT_UTF8 } from "./input/decode.js";
import type { ReadContext } from "./reader.js";
import { documentsOf, type RawRecord, type RecordFormat } from "./records.js";
import { HEAD_BYTES, MAX_RECORD_BYTES, XmlCutter, type XmlPiece } from "./xml-cutter.js";
import { XmlEnvelope } from "./xml-envelope.js";
import { PlainXmlParser } from "./xml-plain.js";
import { nestedTooDeep, parseElement, type XmlElement, type XmlFault } from "./xml-tree.js";

/** An XML format whose files are a series of records. */
export interface XmlFormat {
  /** As messages name it. */
  name: string;
  /** The elements that are records, the main one first. */
  records: string[];
  /** The root elements that may rightly hold no record. */
  sets: string[];
  /** Elements that are never read, and so need be neither kept nor well-formed inside. */
  ignored: ReadonlySet<string>;
  /** Also asked of a record that broke off. */
  idOf(record: XmlElement): string | undefined;
  toDocuments(record: XmlElement, id: string): Document[];
}

/** Reads one file's bytes or text, which may be cut into chunks anywhere. */
export type XmlReader = (chunks: AsyncIterable<Buffer | string>, context: ReadContext) => AsyncIterable<Document>;

const SIZE_LIMIT = `${MAX_RECORD_BYTES / 1e6} MB`;

export function xmlRecordFormat(format: XmlFormat): Omit<RecordFormat, "textLength"> {
  const plain = new PlainXmlParser(format.ignored);
  return {
    cut: (bytes, context) => cutRecords(format, bytes, context),
    parse: (record) => parseRecord(format, record, plain),
    detach,
  };
}

/** Yields the documents of each record as soon as it ends. A bad record is reported, and the rest go on. */
export async function* readXmlRecords(
  format: XmlFormat | Omit<RecordFormat, "textLength">,
  chunks: AsyncIterable<Buffer | string>,
  context: ReadContext,
): AsyncGenerator<Document> {
  const steps = "cut" in format ? format : xmlRecordFormat(format);
  for await (const records of steps.cut(encoded(chunks), context)) {
    for (const record of records) yield* documentsOf(steps, record, context.onError);
  }
}

async function* encoded(chunks: AsyncIterable<Buffer | string>): AsyncGenerator<Buffer> {
  let halfCharacter = "";
  for await (const chunk of chunks) {
    if (typeof chunk !== "string") yield chunk;
    else {
      const text = halfCharacter + chunk;
      halfCharacter = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      yield Buffer.from(text.slice(0, text.length - halfCharacter.length));
    }
  }
}

async function* cutRecords(
  format: XmlFormat,
  bytes: AsyncIterable<Buffer>,
  { file, stem, onError }: ReadContext,
): AsyncGenerator<RawRecord[]> {
  const report = (code: ErrorCode, reason: string): void => onError(new LitmillError(code, reason, { file }));
  const envelope = new XmlEnvelope();
  let count = 0;
  let isExplained = false;
  let isTruncated = false;

  for await (const pieces of cut(bytes, format.records)) {
    const records: RawRecord[] = [];
    for (const { kind, bytes, line } of pieces) {
      if (kind !== "between") {
        envelope.noteRecord();
        isTruncated = kind === "truncated";
        const defaultId = ++count === 1 ? stem : `${stem}-${count}`;
        records.push({ bytes, file, line, defaultId, flaw: kind === "record" ? undefined : kind });
        continue;
      }
      const messages = envelope.write(bytes);
      if (messages.length > 0 || envelope.excess) yield records.splice(0);
      for (const message of messages)
        report("BAD_DOCUMENT", `the service sent an error in place of a record: ${message}`);
      isExplained ||= messages.length > 0;
      if (envelope.excess === "size") return report("TOO_LARGE", `no <${format.records[0]}> within ${SIZE_LIMIT}`);
      if (envelope.excess) return report("TOO_LARGE", nestedTooDeep().reason);
    }
    if (records.length > 0) yield records;
  }

  if (isTruncated) return;
  const { root, open, isBlank, endsInMarkup } = envelope;
  if (count === 0 && !isExplained && !isBlank && !format.sets.includes(root ?? "")) {
    const found = root === undefined ? "no XML element" : `<${root}> with no <${format.records[0]}> in it`;
    report("BAD_INPUT", `expected ${format.name}, but found ${found}`);
  } else if (open.length > 0 || endsInMarkup) {
    report("BAD_INPUT", `the file is truncated: it ends ${open.length > 0 ? `before </${open[0]}>` : "inside a tag"}`);
  }
}

async function* cut(bytes: AsyncIterable<Buffer>, recordNames: string[]): AsyncGenerator<XmlPiece[]> {
  const cutter = new XmlCutter(recordNames);
  for await (const chunk of bytes) yield cutter.write(chunk);
  yield cutter.end();
}

function parseRecord(format: XmlFormat, record: RawRecord, plain: PlainXmlParser): Document[] | LitmillError {
  const { file, line } = record;
  const { root, fault } = parseTree(record, format.ignored, plain);
  const documentId = format.idOf(root);
  if (fault) return new LitmillError(fault.code, fault.reason, { file, line: line + fault.line - 1, documentId });
  try {
    const documents = format.toDocuments(root, documentId ?? record.defaultId);
    for (const { text } of documents) checkTextLength(text);
    return documents;
  } catch (cause) {
    const place = { file, line, documentId };
    if (cause instanceof LitmillError) return new LitmillError(cause.code, cause.reason, place);
    return new LitmillError("BAD_DOCUMENT", messageOf(cause), { ...place, cause });
  }
}

function parseTree(
  record: RawRecord,
  ignored: ReadonlySet<string>,
  plain: PlainXmlParser,
): ReturnType<typeof parseElement> {
  const { bytes, flaw } = record;
  try {
    const root = !flaw && isUtf8(bytes) && plain.parse(bytes);
    if (root) return { root };
  } catch (error) {
    if (!(error instanceof LitmillError)) throw error;
    const { root } = parseElement(bytes.toString("utf8", 0, HEAD_BYTES), ignored);
    return { root, fault: { code: error.code, reason: error.reason, line: 1 } };
  }
  const { root, fault } = parseElement(bytes.toString(), ignored);
  return { root, fault: wholeFault(record, root) ?? fault };
}

/** What is wrong with a record as a whole, which says more than the parser's complaint about it. */
function wholeFault({ flaw, bytes }: RawRecord, { name }: XmlElement): XmlFault | undefined {
  const fault = (reason: string, code: ErrorCode = "BAD_DOCUMENT"): XmlFault => ({ code, reason, line: 1 });
  if (flaw === "too-long") return fault(`the record is larger than ${SIZE_LIMIT}`, "TOO_LARGE");
  if (flaw === "truncated") return fault(`the file is truncated: it ends inside this <${name}>`);
  if (flaw === "unclosed") return fault(`malformed XML: this <${name}> has not ended where the next record begins`);
  if (flaw === "unopened") return fault(`malformed XML: ${bytes.toString()} has no start tag`);
  return isUtf8(bytes) ? undefined : fault(NOT_UTF8);
}

/** Copies the strings, since V8 keeps a whole record alive for one slice of it, and drops undefined fields. */
function detach(document: Document): Document {
  // A text of several paragraphs was joined from them, and so is a copy already.
  const isJoined = document.text.includes("\n");
  const copy = JSON.parse(JSON.stringify(isJoined ? { ...document, text: "" } : document)) as Document;
  if (isJoined) copy.text = document.text;
  return copy;
}
