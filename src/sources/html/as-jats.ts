import { textOf } from "../xml-inline.js";
import type { XmlElement, XmlNode } from "../xml-tree.js";
import { AFTER_ABSTRACT, isAbstractHeading, LEVEL } from "./content.js";
import { type HtmlElement, type HtmlNode, isElement, isText } from "./dom.js";

const names = (list: string): Set<string> => new Set(list.split(" "));
const BLOCKS = names(
  "p div section article main header footer ul ol li dl dt dd blockquote pre address details summary",
);
const RENAMED = new Map(Object.entries({ figure: "fig", figcaption: "caption", br: "break", hr: "break" }));
const CITATION_TARGET = /^(?:[br]|cr|c|bb)-?\d|ref|bib|cit/i;

const element = (name: string, children: XmlNode[], attributes = {}): XmlElement => ({ name, attributes, children });
const isHeading = (node: XmlNode): node is XmlElement => typeof node !== "string" && node.name === "title";

/** The JATS elements that say the same, so that one reader decides how both kinds of article become text. */
function convert(node: HtmlNode, inFloat: boolean): XmlNode[] {
  if (!isElement(node)) return isText(node) ? [node.textContent] : [];
  // The elements that Readability makes have their names in capitals.
  const name = node.localName.toLowerCase().replace(/^.*:/, "");
  if (name.startsWith("annotation")) return [];
  const isFloat = inFloat || name === "figure" || name === "table";
  const children = [...node.childNodes].flatMap((child) => convert(child, isFloat));
  const level = node.getAttribute(LEVEL);
  if (level && !inFloat) return [element("title", children, { level })];
  if (node.getAttribute(AFTER_ABSTRACT) && !inFloat)
    return [element("title", [], { endsAbstract: "true" }), element("p", children)];
  if (name === "table") return [element(inFloat ? "table" : "table-wrap", children)];
  if (name === "a" && CITATION_TARGET.test(node.getAttribute("href")?.split("#")[1] ?? "")) {
    return [element("xref", children, { "ref-type": "bibr" })];
  }
  if (!level && !BLOCKS.has(name)) return [element(RENAMED.get(name) ?? name, children)];
  // A wrapper around headings dissolves, since they alone say where a section ends.
  if (children.some(isHeading)) return [element("p", []), ...children, element("p", [])];
  const wrapsTable = inFloat && node.querySelector("table, figcaption") !== null;
  return wrapsTable ? children : [element("p", children)];
}

/** The content as a JATS article: each heading opens a section that lasts until one of its own level or higher. */
export function asJatsArticle(content: HtmlElement, title?: string): XmlElement {
  const body = element("body", []);
  const abstracts: XmlElement[] = [];
  let open: { level: number; section: XmlElement }[] = [];
  for (const node of convert(content, false)) {
    if (!isHeading(node)) {
      (open.at(-1)?.section ?? body).children.push(node);
      continue;
    }
    const heading = textOf(node) ?? "";
    if (node.attributes.endsAbstract && open.some(({ section }) => section.name === "abstract")) open = [];
    if (heading === "" || heading === title) continue;
    const level = Number(node.attributes.level);
    open = open.filter((outer) => outer.level < level);
    const section = element(isAbstractHeading(heading) ? "abstract" : "sec", [node]);
    (section.name === "abstract" ? abstracts : (open.at(-1)?.section ?? body).children).push(section);
    open.push({ level, section });
  }
  return element("article", [element("front-stub", abstracts), body]);
}
