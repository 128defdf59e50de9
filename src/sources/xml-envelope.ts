import { StringDecoder } from "node:string_decoder";
import { SaxesParser } from "saxes";
import { MAX_RECORD_BYTES } from "./xml-cutter.js";
import { localName, MAX_ATTRIBUTES, MAX_DEPTH } from "./xml-tree.js";

const MAX_MESSAGE_LENGTH = 300;

/**
 * Follows the XML around the records: sets, OAI-PMH wrappers and the prologues of concatenated files.
 * It tells whether the input was whole, and passes on the errors that services put in place of a record.
 */
export class XmlEnvelope {
  /** The name of the first element. */
  root: string | undefined;
  /** The elements that have not ended. */
  readonly open: string[] = [];
  isBlank = true;
  /** The input ends in a tag, a comment or the like. */
  endsInMarkup = false;
  /** The limit that was passed. Nothing more is read after that. */
  excess: "size" | "depth" | undefined;
  private sizeSinceRecord = 0;
  private attributesSinceRecord = 0;
  private serviceErrors: string[] = [];
  private message = "";
  private readonly decoder = new StringDecoder();
  private readonly parser = new SaxesParser({ fragment: true });

  constructor() {
    // A second prologue is a fault to saxes. What matters here shows as an element left open.
    // A handler would be given an Error for each bad character, which takes minutes for a binary file.
    this.parser.fail = () => this.parser;
    this.parser.on("attribute", () => {
      if (++this.attributesSinceRecord > MAX_ATTRIBUTES) this.giveUp("size");
    });
    this.parser.on("opentag", ({ name }) => {
      this.root ??= localName(name);
      if (this.open.push(name) > MAX_DEPTH) this.giveUp("depth");
      this.message = "";
    });
    this.parser.on("text", (text) => (this.message = text));
    this.parser.on("closetag", ({ name }) => {
      this.open.pop();
      if (localName(name).toLowerCase() !== "error") return;
      this.serviceErrors.push(this.message.slice(0, MAX_MESSAGE_LENGTH).replace(/\s+/g, " ").trim());
    });
  }

  /** Takes bytes from between the records, and returns the services' error messages in them. */
  write(bytes: Buffer): string[] {
    if ((this.sizeSinceRecord += bytes.length) > MAX_RECORD_BYTES) this.excess ??= "size";
    const xml = this.decoder.write(bytes);
    this.isBlank &&= xml.trim() === "";
    const lastOpen = xml.lastIndexOf("<");
    const lastClose = xml.lastIndexOf(">");
    if (lastOpen !== lastClose) this.endsInMarkup = lastOpen > lastClose;
    this.parse(xml);
    return this.serviceErrors.splice(0);
  }

  noteRecord(): void {
    // Makes saxes let go of the white space since the last tag, which would otherwise grow with the file.
    if (this.sizeSinceRecord > 0) this.parse("<!---->");
    this.sizeSinceRecord = this.attributesSinceRecord = 0;
  }

  private parse(xml: string): void {
    try {
      if (!this.excess) this.parser.write(xml);
    } catch (error) {
      if (!this.excess) throw error;
    }
  }

  /** Throwing is the only way to stop saxes within a chunk. */
  private giveUp(excess: XmlEnvelope["excess"]): never {
    this.excess = excess;
    throw new RangeError(excess);
  }
}
