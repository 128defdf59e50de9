// Nearly every record is plain XML, whose tree can be built from the bytes several times faster than saxes
// reads them: ignored elements are jumped over, and ASCII needs no decoding. This gives up at anything
// unusual or wrong. saxes then reads the record, and so alone decides what is malformed and says why.
import { tooMany } from "../document/limits.js";
import {
  localName,
  nestedTooDeep,
  MAX_ATTRIBUTES,
  MAX_DEPTH,
  MAX_ELEMENTS,
  namedCharacter,
  type XmlElement,
} from "./xml-tree.js";

const INSTRUCTION = /<\?(?![Xx][Mm][Ll])[A-Za-z_][\w.:-]*(?=[ \t\r\n]|\?>)/y;
const NAME = /^[A-Za-z_][\w.:-]{0,127}$/;
/** Text that means what its bytes say: ASCII, without `&`, `<`, `>` and CR. */
const LITERAL_RUN = /[\t\n -%'-;=?-~]*/y;
const DISALLOWED = /[^\t\n\r -\ufffd]/;
const REFERENCE = /&(?:#(\d{1,7});|#x([\da-fA-F]{1,6});|([\w.-]{1,64});)?/g;
const [LESS, GREATER, SLASH, BANG, QUESTION, EQUALS, QUOTE, APOSTROPHE] = Buffer.from(`<>/!?="'`);

/** A table that tells for each byte whether it matches. */
const bytesOf = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
const IS_SPACE = bytesOf(/[ \t\r\n]/);
const IS_IN_NAME = bytesOf(/[\w.:-]/);
const IS_LITERAL_IN_VALUE = bytesOf(/[ !#-%(-;=-~]/);
/** A power of two. */
const NAMES_KEPT = 4096;

/** Thrown to give up. It is made once, since a stack trace is of no use. */
const NOT_PLAIN = new Error("the XML is not plain");

function expect(holds: unknown): asserts holds {
  if (!holds) throw NOT_PLAIN;
}

function resolve(_reference: string, decimal?: string, hexadecimal?: string, name?: string): string {
  const code = decimal ? Number(decimal) : parseInt(hexadecimal ?? "", 16);
  const isCode = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  const character = name ? namedCharacter(name) : isCode && String.fromCodePoint(code);
  expect(character && !DISALLOWED.test(character));
  return character;
}

/** As a key, a string is interned: quick to compare, and no slice that keeps its record alive. */
const interned = (text: string): string => Object.keys({ [text]: true })[0];

interface Name {
  written: string;
  local: string;
  /** For an ignored element: finds the next tag of its name, or the next comment, CDATA section or instruction. */
  landmark?: RegExp;
}

/** Builds the tree that `parseElement` would, from valid UTF-8. What ignored elements hold is not checked. */
export class PlainXmlParser {
  /** By hash. Of two with the same, the later one stays. */
  readonly #names = new Array<Name | undefined>(NAMES_KEPT).fill(undefined);
  #bytes: Buffer = Buffer.alloc(0);
  /** The bytes as Latin-1, so that an index is an offset. */
  #view = "";
  #at = 0;
  #elements = 0;
  #attributes = 0;

  constructor(private readonly ignored: ReadonlySet<string>) {}

  /** Throws if the record is past a limit. */
  parse(bytes: Buffer): XmlElement | undefined {
    [this.#bytes, this.#view] = [bytes, bytes.toString("latin1")];
    this.#at = this.#elements = this.#attributes = 0;
    try {
      expect(bytes[0] === LESS);
      const root = this.#element(1);
      return this.#at === bytes.length ? root : undefined;
    } catch (error) {
      if (error === NOT_PLAIN) return undefined;
      throw error;
    } finally {
      [this.#bytes, this.#view] = [Buffer.alloc(0), ""];
    }
  }

  /** Moves past what a sticky pattern matches at `from`. */
  #pass(pattern: RegExp, from: number): void {
    pattern.lastIndex = from;
    expect(pattern.test(this.#view));
    this.#at = pattern.lastIndex;
  }

  #find(mark: string, from: number): number {
    const index = this.#view.indexOf(mark, from);
    expect(index >= 0);
    return index;
  }

  #decoded(start: number, end: number): string {
    const text = this.#bytes.toString("utf8", start, end);
    expect(!DISALLOWED.test(text));
    return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  }

  /** Moves past any white space, and gives the byte after it. */
  #next(): number {
    while (IS_SPACE[this.#bytes[this.#at]]) this.#at++;
    return this.#bytes[this.#at];
  }

  #isAt(start: number, written: string): boolean {
    const bytes = this.#bytes;
    for (let index = 0; index < written.length; index++)
      if (bytes[start + index] !== written.charCodeAt(index)) return false;
    return true;
  }

  #name(start: number): Name {
    const bytes = this.#bytes;
    let end = start;
    let hash = 0;
    for (; IS_IN_NAME[bytes[end]]; end++) hash = (hash * 31 + bytes[end]) & (NAMES_KEPT - 1);
    this.#at = end;
    const known = this.#names[hash];
    if (known?.written.length === end - start && this.#isAt(start, known.written)) return known;
    const written = this.#view.slice(start, end);
    expect(NAME.test(written));
    const local = interned(localName(written));
    const tag = `</?${written.replaceAll(".", "\\.")}[ \\t\\r\\n/>]`;
    const landmark = this.ignored.has(local) ? new RegExp(`${tag}|<[!?]`, "g") : undefined;
    return (this.#names[hash] = { written: interned(written), local, landmark });
  }

  /** Reads the element that begins here. Gives nothing for an ignored one. */
  #element(depth: number): XmlElement | undefined {
    const { written, local, landmark } = this.#name(this.#at + 1);
    if (depth > MAX_DEPTH) throw nestedTooDeep();
    if (!landmark && ++this.#elements > MAX_ELEMENTS) throw tooMany("the record", MAX_ELEMENTS, "elements");
    const element: XmlElement = { name: local, attributes: {}, children: [] };
    if (this.#restOfTag(element.attributes)) {
      if (landmark) this.#skipContent(landmark);
      else this.#readContent(element, depth);
      expect(this.#isAt(this.#at + 2, written));
      this.#at += 2 + written.length;
      expect(this.#next() === GREATER);
      this.#at++;
    }
    return landmark ? undefined : element;
  }

  /** Reads a start tag from after its name, and tells whether content follows. */
  #restOfTag(attributes: XmlElement["attributes"]): boolean {
    let byte: number;
    for (let before = this.#at; (byte = this.#next()) !== GREATER && byte !== SLASH; before = this.#at) {
      expect(this.#at > before);
      if (++this.#attributes > MAX_ATTRIBUTES) throw tooMany("the record", MAX_ATTRIBUTES, "attributes");
      const { written } = this.#name(this.#at);
      expect(attributes[written] === undefined && this.#next() === EQUALS);
      this.#at++;
      attributes[written] = this.#value();
    }
    this.#at += byte === SLASH ? 2 : 1;
    expect(this.#bytes[this.#at - 1] === GREATER);
    return byte === GREATER;
  }

  #value(): string {
    const quote = this.#next();
    expect(quote === QUOTE || quote === APOSTROPHE);
    const start = this.#at + 1;
    let end = start;
    while (IS_LITERAL_IN_VALUE[this.#bytes[end]]) end++;
    const isLiteral = this.#bytes[end] === quote;
    if (!isLiteral) end = this.#find(String.fromCharCode(quote), end);
    this.#at = end + 1;
    if (isLiteral) return this.#view.slice(start, end);
    const value = this.#decoded(start, end);
    expect(!value.includes("<"));
    return value.replace(/[\t\n]/g, " ").replace(REFERENCE, resolve);
  }

  /** Reads up to the end tag. */
  #readContent({ children }: XmlElement, depth: number): void {
    for (;;) {
      if (this.#bytes[this.#at] !== LESS) children.push(this.#text());
      const mark = this.#bytes[this.#at + 1];
      if (mark === SLASH) return;
      const child = mark === BANG || mark === QUESTION ? this.#quote() : this.#element(depth + 1);
      if (child !== undefined) children.push(child);
    }
  }

  #text(): string {
    const start = this.#at;
    this.#pass(LITERAL_RUN, start);
    if (this.#bytes[this.#at] === LESS) return this.#view.slice(start, this.#at);
    const text = this.#decoded(start, (this.#at = this.#find("<", this.#at)));
    expect(!text.includes("]]>"));
    return text.includes("&") ? text.replace(REFERENCE, resolve) : text;
  }

  /** Reads a comment, an instruction or a CDATA section. Only the last has text. */
  #quote(): string | undefined {
    const start = this.#at;
    if (this.#view.startsWith("<![CDATA[", start)) {
      this.#at = this.#find("]]>", start) + "]]>".length;
      return this.#decoded(start + "<![CDATA[".length, this.#at - "]]>".length);
    }
    if (this.#view.startsWith("<!--", start)) {
      this.#at = this.#find("--", start + "<!--".length) + "-->".length;
      expect(this.#bytes[this.#at - 1] === GREATER);
    } else {
      this.#pass(INSTRUCTION, start);
      this.#at = this.#find("?>", this.#at) + "?>".length;
    }
    this.#decoded(start, this.#at);
    return undefined;
  }

  /** Jumps to the end tag, over any elements of the same name inside. */
  #skipContent(landmark: RegExp): void {
    for (let depth = 1; ;) {
      landmark.lastIndex = this.#at;
      const match = landmark.exec(this.#view);
      expect(match);
      this.#at = match.index;
      const mark = this.#bytes[this.#at + 1];
      if (mark === BANG || mark === QUESTION) this.#quote();
      else if (mark === SLASH) {
        if (--depth === 0) return;
        this.#at++;
      } else {
        this.#name(this.#at + 1);
        if (this.#restOfTag({})) depth++;
      }
    }
  }
}
