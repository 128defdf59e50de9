import { SaxesParser } from "saxes";
import { MAX_RECORD_LENGTH } from "./xml-cutter.js";
import { localName, MAX_DEPTH } from "./xml-tree.js";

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
  private lengthSinceRecord = 0;
  private serviceErrors: string[] = [];
  private message = "";
  private readonly parser = new SaxesParser({ fragment: true });

  constructor() {
    // A second prologue is a fault to saxes. What matters here shows as an element left open.
    this.parser.on("error", () => {});
    this.parser.on("opentag", ({ name }) => {
      this.root ??= localName(name);
      if (this.open.length <= MAX_DEPTH) this.open.push(name);
      this.message = "";
    });
    this.parser.on("text", (text) => (this.message = text));
    this.parser.on("closetag", ({ name }) => {
      this.open.pop();
      if (localName(name).toLowerCase() !== "error") return;
      this.serviceErrors.push(this.message.slice(0, MAX_MESSAGE_LENGTH).replace(/\s+/g, " ").trim());
    });
  }

  /** Takes text from between the records, and returns the services' error messages in it. */
  write(xml: string): string[] {
    this.lengthSinceRecord += xml.length;
    if (this.isOverlong) return [];
    this.isBlank &&= xml.trim() === "";
    const lastOpen = xml.lastIndexOf("<");
    const lastClose = xml.lastIndexOf(">");
    if (lastOpen !== lastClose) this.endsInMarkup = lastOpen > lastClose;
    this.parser.write(xml);
    return this.serviceErrors.splice(0);
  }

  noteRecord(): void {
    this.lengthSinceRecord = 0;
    // Makes saxes let go of the white space since the last tag, which would otherwise grow with the file.
    this.parser.write("<!---->");
  }

  get isOverlong(): boolean {
    return this.lengthSinceRecord > MAX_RECORD_LENGTH;
  }
}
