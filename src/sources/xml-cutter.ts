import type { RawRecord } from "./records.js";
import { landmarkFinder, MAX_TAG_BYTES } from "./xml-landmarks.js";

export const MAX_RECORD_BYTES = 32_000_000;
/** Of a record that is past a limit, this much is parsed to find its id. */
export const HEAD_BYTES = 100_000;
/** Larger strings get pages of their own, which are slow to map. */
const WINDOW_BYTES = 65_536;

/** Comments, CDATA sections and processing instructions, in which tags mean nothing: each opener with its closer. */
const QUOTES: Record<string, string | undefined> = { "<!--": "-->", "<![CDATA[": "]]>", "<?": "?>" };
const LONGEST_OPENER = "<![CDATA[".length;

/** A stretch of the input, and the line on which it begins. */
export interface XmlPiece {
  /**
   * `between`: what lies around the records. `unclosed`: a record that the next one interrupts.
   * `truncated`: one that the input's end interrupts. `unopened`: a record's end tag by itself.
   */
  kind: "record" | "between" | NonNullable<RawRecord["flaw"]>;
  bytes: Buffer;
  line: number;
}

/**
 * Cuts a stream of XML into records by their tags alone. Each record is then parsed by itself,
 * so that a fault in one cannot reach the next, and files may follow each other in one stream.
 * Nothing is decoded: tags are sought in a Latin-1 view of the bytes, whose indices are theirs.
 */
export class XmlCutter {
  private readonly landmarksOf: ReturnType<typeof landmarkFinder>;
  private pieces: XmlPiece[] = [];
  /** The bytes from a tag or a quote on whose end has not come yet. */
  private held: Buffer[] = [];
  /** If they begin with a quote: they are scanned again only once something has come that could end it. */
  private quote: { opener: string; size: number; tail: string } | undefined;
  /** Without `parts` once it has been refused for its length. */
  private record: { parts?: Buffer[]; size: number; line: number } | undefined;
  private line = 1;

  constructor(recordNames: string[]) {
    this.landmarksOf = landmarkFinder(recordNames);
  }

  /** Returns the pieces that `chunk` completes. They share its memory. */
  write(chunk: Buffer): XmlPiece[] {
    for (let at = 0; at < chunk.length; at += WINDOW_BYTES) {
      const window = chunk.subarray(at, at + WINDOW_BYTES);
      this.held.push(window);
      if (!this.staysInQuote(window)) this.scan(false);
    }
    return this.pieces.splice(0);
  }

  /** Returns the pieces left at the end of the input. */
  end(): XmlPiece[] {
    this.scan(true);
    this.closeRecord("truncated");
    return this.pieces.splice(0);
  }

  private staysInQuote(bytes: Buffer): boolean {
    const { quote } = this;
    if (!quote) return false;
    const text = quote.tail + bytes.toString("latin1");
    quote.tail = text.slice(-LONGEST_OPENER);
    quote.size += bytes.length;
    return quote.size <= MAX_RECORD_BYTES && !text.includes(QUOTES[quote.opener]!) && !text.includes(quote.opener);
  }

  private scan(isLast: boolean): void {
    const bytes = joined(this.held);
    const text = bytes.toString("latin1");
    let taken = 0;
    let lineEnd = text.indexOf("\n");
    const takeTo = (end: number): void => {
      if (end > taken) this.take(bytes.subarray(taken, end));
      for (; lineEnd >= 0 && lineEnd < end; lineEnd = text.indexOf("\n", lineEnd + 1)) this.line++;
      taken = end;
    };

    this.quote = undefined;
    const nextLandmark = this.landmarksOf(text);
    let at = 0;
    let settled: number | undefined;
    while (settled === undefined) {
      const landmark = nextLandmark(at);
      if (!landmark) break;
      const { tag, start } = landmark;
      at = start + tag.length;
      if (tag[1] === "!" || tag[1] === "?") {
        const end = endOfQuote(text, at, tag, isLast);
        if (end !== undefined) at = end;
        else {
          settled = start;
          this.quote = { opener: tag, size: text.length - at, tail: text.slice(at).slice(-LONGEST_OPENER) };
        }
        continue;
      }
      const isEnd = tag[1] === "/";
      const isStray = isEnd && !this.record;
      if (!isEnd || isStray) {
        takeTo(start);
        this.closeRecord("unclosed");
        this.record = { parts: [], size: 0, line: this.line };
      }
      if (isEnd || tag.endsWith("/>")) {
        takeTo(at);
        this.closeRecord(isStray ? "unopened" : "record");
      }
    }
    takeTo(settled ?? (isLast ? text.length : Math.max(at, startOfCutTag(text))));
    this.held = taken < bytes.length ? [bytes.subarray(taken)] : [];
  }

  private take(bytes: Buffer): void {
    const { record } = this;
    if (!record) this.pieces.push({ kind: "between", bytes, line: this.line });
    else if (record.parts) {
      record.parts.push(bytes);
      if ((record.size += bytes.length) <= MAX_RECORD_BYTES) return;
      this.pieces.push({ kind: "too-long", bytes: Buffer.concat(record.parts, HEAD_BYTES), line: record.line });
      record.parts = undefined;
    }
  }

  private closeRecord(kind: XmlPiece["kind"]): void {
    if (this.record?.parts) this.pieces.push({ kind, bytes: joined(this.record.parts), line: this.record.line });
    this.record = undefined;
  }
}

/** Without copying, where the parts follow each other in memory. */
function joined(parts: Buffer[]): Buffer {
  if (parts.length === 1) return parts[0];
  let size = 0;
  for (const { buffer, byteOffset, length } of parts) {
    if (buffer !== parts[0].buffer || byteOffset !== parts[0].byteOffset + size) return Buffer.concat(parts);
    size += length;
  }
  return size === 0 ? Buffer.alloc(0) : Buffer.from(parts[0].buffer, parts[0].byteOffset, size);
}

/**
 * Where tags count again after a quote's opener, or nothing if `text` ends too early to tell. A quote that meets
 * another of its kind, the size limit or the input's end was never closed, and must not swallow the records after it.
 */
function endOfQuote(text: string, from: number, opener: string, isLast: boolean): number | undefined {
  const closer = QUOTES[opener]!;
  const next = text.indexOf(opener, from);
  const end = Math.min(next < 0 ? text.length : next + opener.length, from + MAX_RECORD_BYTES);
  const length = text.slice(from, end).indexOf(closer);
  if (length >= 0) return from + length + closer.length;
  return isLast || next >= 0 || end < text.length ? from : undefined;
}

/** Where a tag begins that the end of `text` cuts in two, or else the end of `text`. */
function startOfCutTag(text: string): number {
  const start = text.lastIndexOf("<");
  const isCut = start >= 0 && text.length - start <= 2 * MAX_TAG_BYTES && !text.includes(">", start);
  return isCut ? start : text.length;
}
