import { collapseSpace, Line } from "./xml-line.js";
import { addressOf, childElements, descendants, find, type XmlElement, type XmlNode } from "./xml-tree.js";

/** Stands for a formula that would be nonsense on one line. */
const FORMULA = "[formula]";
const MAX_FORMULA_LENGTH = 60;
const TWO_DIMENSIONAL = new Set(["mfrac", "msqrt", "mroot", "mtable", "munder", "munderover"]);
const NOTE_LINKS = new Set(["fn", "table-fn", "aff", "author-notes", "corresp"]);
/** Elements whose text must not touch their neighbours', where they come to stand inside a line. */
const SPACED = new Set("break hr p title label list-item term def td th disp-quote attrib DispFormula".split(" "));
const CITATION_NUMBERS = /^[[(]?\d{1,3}[a-z]?(?:[\s,;–−-]+\d{1,3}[a-z]?)*[\])]?$/;

/** Takes an element out of the line by returning true. */
type Interceptor = (element: XmlElement) => boolean;

/** The text of an element on one line, or undefined if it has none. */
export function textOf(element: XmlElement | undefined): string | undefined {
  if (!element) return undefined;
  const { children } = element;
  if (children.length === 1 && typeof children[0] === "string") return collapseSpace(children[0]) || undefined;
  const line = new Line();
  writeInline(children, line);
  return line.take() || undefined;
}

/** The distinct texts of `elements`, or undefined if there are none. */
export function textsOf(elements: XmlElement[]): string[] | undefined {
  const texts = new Set(elements.map(textOf).filter((text) => text !== undefined));
  return texts.size > 0 ? [...texts] : undefined;
}

/** Writes running text with its markup: the elements of JATS, and the few that PubMed shares with it. */
export function writeInline(nodes: XmlNode[], line: Line, intercept?: Interceptor): void {
  for (const node of nodes) {
    if (typeof node === "string") line.add(node);
    else if (!intercept?.(node)) writeElement(node, line, intercept);
  }
}

function writeElement(element: XmlElement, line: Line, intercept?: Interceptor): void {
  switch (element.name) {
    case "sup":
      return writeSuperscript(element, line);
    case "xref":
      return writeLink(element, line);
    case "disp-formula":
    case "chem-struct-wrap":
      return line.add(` ${FORMULA} `);
    case "tex-math":
      return line.add(FORMULA);
    case "math":
      return writeFormula(element, line);
    case "inline-formula":
    case "alternatives": {
      // The same formula may come as MathML, TeX and a picture.
      const math = find(element, "math") ?? find(element, "textual-form") ?? find(element, "tex-math");
      if (math) return writeElement(math, line);
      if (element.name === "inline-formula" && bareText(element).trim() === "") return line.add(FORMULA);
      return writeInline(element.children, line);
    }
    case "fn":
      return;
    case "name":
      return line.add(childElements(element).map(textOf).join(" "));
    case "ext-link":
      // Some journals give the address alone, and leave it to be shown.
      if (element.children.length === 0) return line.add(addressOf(element) ?? "");
  }
  const isSpaced = SPACED.has(element.name);
  if (isSpaced) line.add(" ");
  writeInline(element.children, line, intercept);
  if (isSpaced) line.add(" ");
}

function bareText({ children }: XmlElement): string {
  return children.map((node) => (typeof node === "string" ? node : bareText(node))).join("");
}

function linksToReference({ name, attributes }: XmlElement): boolean {
  return name === "xref" && (attributes["ref-type"] ?? "bibr") === "bibr";
}

function isNoteMark(element: XmlElement): boolean {
  const type = element.attributes["ref-type"] ?? "";
  return element.name === "xref" && NOTE_LINKS.has(type) && bareText(element).trim().length <= 3;
}

function writeSuperscript(element: XmlElement, line: Line): void {
  const inside = descendants(element);
  if (!inside.some((part) => linksToReference(part) || isNoteMark(part))) return line.addRaised(bareText(element));
  const cites = inside.some(linksToReference);
  for (const node of element.children) {
    if (typeof node !== "string") writeElement(node, line);
    // Beside the links there may be a real superscript, as in "Ca<sup>2+ <xref>3</xref></sup>".
    else if (!/^[\s,;–−()[\]-]*$/.test(node)) line.addRaised(node);
    else line.add(cites ? node.replace(/[()[\]]/g, "") : node.replace(/\S/g, ""));
  }
}

function writeLink(link: XmlElement, line: Line): void {
  if (isNoteMark(link)) return;
  const text = bareText(link);
  if (!linksToReference(link) || !CITATION_NUMBERS.test(text.trim())) return writeInline(link.children, line);
  line.addCitation(text.trim());
  if (/\s$/.test(text)) line.add(" ");
}

function writeFormula(math: XmlElement, line: Line): void {
  const length = bareText(math).replace(/\s/g, "").length;
  if (length > MAX_FORMULA_LENGTH || descendants(math).some(({ name }) => TWO_DIMENSIONAL.has(name))) line.add(FORMULA);
  else writeMath(math, line);
}

/** White space between MathML elements is layout, and means nothing. */
function writeMath(element: XmlElement, line: Line): void {
  const { name, attributes } = element;
  const parts = childElements(element);
  if (name === "mspace") return line.add(" ");
  if (parts.length === 0) return line.add(name === "mtext" ? bareText(element) : bareText(element).trim());
  const exponent = name === "msup" || name === "msubsup" ? parts.pop() : undefined;
  // Scripts that follow this mark stand before the base, as an isotope's number does.
  const prescripts = parts.findIndex((part) => part.name === "mprescripts");
  const ordered = prescripts < 0 ? parts : [...parts.slice(prescripts), ...parts.slice(0, prescripts)];
  if (name === "mfenced") line.add(attributes.open ?? "(");
  for (const [index, part] of (name === "mover" ? ordered.slice(0, 1) : ordered).entries()) {
    if (name === "mfenced" && index > 0) line.add(attributes.separators ?? ",");
    writeMath(part, line);
  }
  if (name === "mfenced") line.add(attributes.close ?? ")");
  if (exponent) line.addRaised(bareText(exponent).replace(/\s/g, ""));
}
