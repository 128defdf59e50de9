import type { Section } from "../document/record.js";
import { readJatsTitle } from "./jats-metadata.js";
import { sectionType } from "./jats-section-type.js";
import { type Position, SectionedText } from "./sectioned-text.js";
import { textOf, writeInline } from "./xml-inline.js";
import { Line } from "./xml-line.js";
import { childElements, find, findAll, type XmlElement, type XmlNode } from "./xml-tree.js";

const names = (list: string): Set<string> => new Set(list.split(" "));

/** Elements that may have a heading, and the type that some of them imply. */
const SECTIONS = names("sec ack app app-group notes glossary fn-group boxed-text");
const IMPLIED_TYPES: Record<string, string | undefined> = { ack: "acknowledgements", app: "appendix" };
/** Elements that may sit in the middle of a sentence, and are written after its paragraph. */
const FLOATS = names(
  "fig fig-group table-wrap table-wrap-group table array supplementary-material media graphic boxed-text fn",
);
/** Elements that begin and end a line. */
const BLOCKS = names(
  "p title list list-item def-list disp-quote attrib statement speech verse-group verse-line preformat code",
);
/** Inside a block, these are bullets, numbers and legal notes. */
const SKIPPED = names("label permissions copyright-statement");
/** Sub-articles that are about the article or repeat it. Others, such as meeting abstracts, are its content. */
const COMMENTARY = names(
  "article-commentary reply response reviewer-report referee-report editor-report decision-letter author-comment " +
    "community-comment aggregated-review-documents peer-review translation",
);
/** Paragraphs that only point to a download. */
const BOILERPLATE =
  /^(?:Click here for (?:additional data )?file\.?|\((?:[\d.]+ [KMG]B )?[A-Z\d]{2,4}\)\.?|DOI: ?\S+)$/;
const CELL_SEPARATOR = " | ";

/** An article's prose in reading order. `fullText` says whether its body had any. */
export function readJatsText(
  article: XmlElement,
  title: string | undefined,
): { text: string; sections: Section[]; fullText: boolean } {
  const text = new SectionedText();
  text.add(title, { type: "title", path: [] });
  const fullText = writeArticle(article, [], text);
  return { ...text.build(), fullText };
}

function writeArticle(article: XmlElement, path: string[], text: SectionedText): boolean {
  writeAbstracts(frontOf(article), path, text);

  const countBefore = text.paragraphCount;
  for (const body of findAll(article, "body")) writeBody(body, path, text);
  const hasBody = text.paragraphCount > countBefore;

  for (const part of childElements(article)) {
    if (["back", "floats-group", "floats-wrap"].includes(part.name)) {
      writeContent(part.children, { type: "other", path }, text);
    } else if (part.name === "sub-article" && !COMMENTARY.has(part.attributes["article-type"] ?? "")) {
      const title = readJatsTitle(frontOf(part));
      const inner = title ? [...path, title] : path;
      text.add(title, { type: "other", path: inner });
      writeArticle(part, inner, text);
    }
  }
  return hasBody;
}

function frontOf(article: XmlElement): XmlElement | undefined {
  return find(article, "front", "article-meta") ?? find(article, "front-stub");
}

/** One is the abstract. The rest (digests, highlights, teasers) say the same again, and are summaries. */
function writeAbstracts(front: XmlElement | undefined, path: string[], text: SectionedText): void {
  const translations = findAll(front, "trans-abstract").filter(({ attributes }) =>
    /^en/i.test(attributes["xml:lang"] ?? ""),
  );
  const abstracts = [...translations, ...findAll(front, "abstract")];
  const main = abstracts.find(({ attributes }) => !attributes["abstract-type"]) ?? abstracts[0];
  if (!main) return;
  writeContent(withoutHeading(main), { type: "abstract", path }, text);
  for (const summary of abstracts.filter((abstract) => abstract !== main)) {
    writeContent(withoutHeading(summary), under({ type: "summary", path }, textOf(find(summary, "title"))), text);
  }
}

function writeBody(body: XmlElement, path: string[], text: SectionedText): void {
  // Many journals print no heading over the introduction.
  const firstHeaded = body.children.findIndex(
    (node) => typeof node !== "string" && node.name === "sec" && headingOf(node),
  );
  const types = findAll(body, "sec").map(ownType);
  const isIntroduction = !types.includes("introduction") && (types.includes("results") || types.includes("discussion"));
  const opening = isIntroduction ? Math.max(firstHeaded, 0) : 0;
  writeContent(body.children.slice(0, opening), { type: "introduction", path }, text);
  writeContent(body.children.slice(opening), { type: "other", path }, text);
}

/** Writes any mixture of running text, blocks, sections and floats. */
function writeContent(nodes: XmlNode[], position: Position, text: SectionedText): void {
  const line = new Line();
  let floats: XmlElement[] = [];
  const endLine = (): void => {
    const paragraph = line.take();
    if (!BOILERPLATE.test(paragraph)) text.add(paragraph, position);
    for (const float of floats) writeFloat(float, position, text);
    floats = [];
  };
  writeInline(nodes, line, (element) => {
    const { name } = element;
    if (FLOATS.has(name)) floats.push(element);
    else if (SECTIONS.has(name)) {
      endLine();
      writeSection(element, position, text);
    } else if (name === "def-item") {
      endLine();
      text.add(childElements(element).map(textOf).filter(Boolean).join(": "), position);
    } else if (BLOCKS.has(name)) {
      endLine();
      writeContent(element.children, position, text);
    } else return SKIPPED.has(name);
    return true;
  });
  endLine();
}

function writeSection(section: XmlElement, parent: Position, text: SectionedText): void {
  const type = ownType(section);
  if (type === "references") return;
  // PMC gathers some articles' floats under a heading of its own making.
  const heading = section.attributes["sec-type"] === "display-objects" ? undefined : headingOf(section);
  // A "Methods" part of an abstract or an appendix stays a part of it.
  const typed = type && parent.type === "other" ? { type, path: parent.path } : parent;
  const position = under(typed, heading);
  // As in PubMed, the labels of an abstract's parts are not text.
  const isText = heading !== undefined && parent.type !== "abstract" && parent.type !== "summary";
  if (isText) text.add(heading, position);
  const countBefore = text.paragraphCount;
  writeContent(withoutHeading(section), position, text);
  if (isText && text.paragraphCount === countBefore) text.removeLast();
}

function writeFloat(float: XmlElement, parent: Position, text: SectionedText): void {
  if (float.name === "boxed-text") return writeSection(float, parent, text);
  if (float.name === "fn") return writeContent(float.children, parent, text);
  const { path } = under(parent, textOf(find(float, "label")));
  const caption = { type: "caption", path };
  const table = { type: "table", path };
  const writeParts = (element: XmlElement): void => {
    for (const part of childElements(element)) {
      if (part.name === "caption" || part.name === "p") writeContent(part.children, caption, text);
      else if (part.name === "table-wrap-foot") writeContent(part.children, table, text);
      else if (part.name === "tr" || part.name === "row") text.add(rowText(part), table);
      else if (BLOCKS.has(part.name)) writeContent([part], float.name === "table-wrap" ? table : caption, text);
      else if (FLOATS.has(part.name) && find(part, "label")) writeFloat(part, parent, text);
      else if (!SKIPPED.has(part.name)) writeParts(part);
    }
  };
  writeParts(float);
}

function rowText(row: XmlElement): string {
  return childElements(row).map(textOf).filter(Boolean).join(CELL_SEPARATOR);
}

function headingOf(section: XmlElement): string | undefined {
  return textOf(find(section, "title") ?? find(section, "caption", "title"));
}

/** A box has its heading inside a caption. */
function withoutHeading({ children }: XmlElement): XmlNode[] {
  return children
    .flatMap((node) => (typeof node !== "string" && node.name === "caption" ? node.children : node))
    .filter((node) => typeof node === "string" || node.name !== "title");
}

function ownType(section: XmlElement): string | undefined {
  return IMPLIED_TYPES[section.name] ?? sectionType(headingOf(section)) ?? sectionType(section.attributes["sec-type"]);
}

function under(position: Position, heading: string | undefined): Position {
  return heading === undefined ? position : { type: position.type, path: [...position.path, heading] };
}
