import type { RawRecord } from "./records.js";

export const MAX_RECORD_BYTES = 32_000_000;
/** Of an over-long record, this much is kept to find its id in. */
const HEAD_BYTES = 100_000;
const MAX_TAG_BYTES = 8192;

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
  private readonly landmark: RegExp;
  private pieces: XmlPiece[] = [];
  /** The bytes from a tag or a quote on whose end has not come yet. */
  private held: Buffer[] = [];
  /** If they begin with a quote: they are scanned again only once something has come that could end it. */
  private quote: { opener: string; size: number; tail: string } | undefined;
  /** Without `parts` once it has been refused for its length. */
  private record: { parts?: Buffer[]; size: number; line: number } | undefined;
  private line = 1;

  constructor(recordNames: string[]) {
    // Seeking the rare names and looking back is three times as fast as trying every tag.
    const name = `(?:${recordNames.join("|")})`;
    const tag = String.raw`${name}(?<=(</?(?:[\w.-]{1,64}:)?)${name})(?:[ \t\r\n][^<>]{0,${MAX_TAG_BYTES}}|/)?>`;
    this.landmark = new RegExp(String.raw`${tag}|<(?:!--|!\[CDATA\[|\?)`, "g");
  }

  /** Returns the pieces that `chunk` completes. They share its memory. */
  write(chunk: Buffer): XmlPiece[] {
    this.held.push(chunk);
    const { quote } = this;
    if (quote) {
      const text = quote.tail + chunk.toString("latin1");
      quote.tail = text.slice(-LONGEST_OPENER);
      quote.size += chunk.length;
      const mayEnd = text.includes(QUOTES[quote.opener]!) || text.includes(quote.opener);
      if (!mayEnd && quote.size <= MAX_RECORD_BYTES) return [];
    }
    this.scan(false);
    return this.pieces.splice(0);
  }

  /** Returns the pieces left at the end of the input. */
  end(): XmlPiece[] {
    this.scan(true);
    this.closeRecord("truncated");
    return this.pieces.splice(0);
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
    let at = 0;
    let settled: number | undefined;
    while (settled === undefined) {
      this.landmark.lastIndex = at;
      const match = this.landmark.exec(text);
      if (!match) break;
      const tag = (match[1] ?? "") + match[0];
      at = this.landmark.lastIndex;
      const start = at - tag.length;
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

const joined = (parts: Buffer[]): Buffer => (parts.length === 1 ? parts[0] : Buffer.concat(parts));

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
