export const MAX_RECORD_LENGTH = 32_000_000;
/** Of an over-long record, this much is kept to find its id in. */
const HEAD_LENGTH = 100_000;
const MAX_TAG_LENGTH = 8192;

/** A stretch of the input, and the line on which it begins. */
export interface XmlPiece {
  /**
   * `between`: what lies around the records. `unclosed`: a record that the next one interrupts.
   * `truncated`: one that the input's end interrupts. `unopened`: a record's end tag by itself.
   */
  kind: "record" | "between" | "unclosed" | "truncated" | "unopened" | "too-long";
  xml: string;
  line: number;
}

/**
 * Cuts a stream of XML into records by their tags alone. Each record then gets a parser of its own,
 * so that a fault in one cannot reach the next, and files may follow each other in one stream.
 */
export class XmlCutter {
  private readonly landmark: RegExp;
  private pieces: XmlPiece[] = [];
  /** The end of the last chunk, where it may be the beginning of a landmark. */
  private carry = "";
  /** What ends the comment or CDATA section that the input is in, where tags mean nothing. */
  private quoteEnd: string | undefined;
  /** Without `parts` once it has been refused for its length. */
  private record: { parts?: string[]; length: number; line: number } | undefined;
  private line = 1;

  constructor(recordNames: string[]) {
    const name = `(?:[\\w.-]{1,64}:)?(?:${recordNames.join("|")})`;
    this.landmark = new RegExp(`<(?:!--|!\\[CDATA\\[|/?${name}(?:\\s[^<>]{0,${MAX_TAG_LENGTH}}|/)?>)`, "g");
  }

  /** Returns the pieces that `chunk` completes. */
  write(chunk: string): XmlPiece[] {
    const text = this.carry + chunk;
    let taken = 0;
    let at = 0;
    for (;;) {
      if (this.quoteEnd) {
        const end = text.indexOf(this.quoteEnd, at);
        if (end < 0) break;
        at = end + this.quoteEnd.length;
        this.quoteEnd = undefined;
      }
      this.landmark.lastIndex = at;
      const match = this.landmark.exec(text);
      if (!match) break;
      at = this.landmark.lastIndex;
      const tag = match[0];
      if (tag[1] === "!") {
        this.quoteEnd = tag === "<!--" ? "-->" : "]]>";
        continue;
      }
      this.take(text.slice(taken, match.index));
      this.takeTag(tag);
      taken = at;
    }
    const settled = Math.max(at, this.quoteEnd ? text.length - 2 : startOfCutTag(text));
    this.take(text.slice(taken, settled));
    this.carry = text.slice(settled);
    return this.pieces.splice(0);
  }

  /** Returns the pieces left at the end of the input. */
  end(): XmlPiece[] {
    this.take(this.carry);
    this.closeRecord("truncated");
    return this.pieces.splice(0);
  }

  private takeTag(tag: string): void {
    const isEnd = tag[1] === "/";
    if (!isEnd) this.closeRecord("unclosed");
    const stray = isEnd && !this.record;
    this.record ??= { parts: [], length: 0, line: this.line };
    this.take(tag);
    if (isEnd || tag.endsWith("/>")) this.closeRecord(stray ? "unopened" : "record");
  }

  private take(xml: string): void {
    const { record } = this;
    if (!record) {
      if (xml) this.pieces.push({ kind: "between", xml, line: this.line });
    } else if (record.parts) {
      record.parts.push(xml);
      record.length += xml.length;
      if (record.length > MAX_RECORD_LENGTH) {
        this.pieces.push({ kind: "too-long", xml: record.parts.join("").slice(0, HEAD_LENGTH), line: record.line });
        record.parts = undefined;
      }
    }
    for (let at = xml.indexOf("\n"); at >= 0; at = xml.indexOf("\n", at + 1)) this.line++;
  }

  private closeRecord(kind: XmlPiece["kind"]): void {
    if (this.record?.parts) this.pieces.push({ kind, xml: this.record.parts.join(""), line: this.record.line });
    this.record = undefined;
  }
}

/** Where a tag begins that the end of `text` cuts in two, or else the end of `text`. */
function startOfCutTag(text: string): number {
  const start = text.lastIndexOf("<");
  const isCut = start >= 0 && text.length - start <= 2 * MAX_TAG_LENGTH && !text.includes(">", start);
  return isCut ? start : text.length;
}
