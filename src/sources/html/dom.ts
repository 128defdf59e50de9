import { parseHTML } from "linkedom";
import { defaultTreeAdapter, type DefaultTreeAdapterTypes, parse, serialize } from "parse5";
import { LitmillError } from "../../document/errors.js";
import { tooMany } from "../../document/limits.js";
import { MAX_DEPTH } from "../xml-tree.js";

/** Readability takes some kilobytes for each. */
const MAX_ELEMENTS = 200_000;
/** Every word after a stray "<" passes for one, and the DOM compares each with all before it. */
const MAX_ATTRIBUTES = 1000;

// The few parts of the DOM that are used. Its own types would be global, and clash with the record's.
export interface HtmlNode {
  nodeType: number;
  textContent: string;
}

export interface HtmlElement extends HtmlNode {
  localName: string;
  childNodes: HtmlNode[];
  parentElement: HtmlElement | null;
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  removeAttribute(name: string): void;
  querySelector(selector: string): HtmlElement | null;
  querySelectorAll(selector: string): HtmlElement[];
  closest(selector: string): HtmlElement | null;
  matches(selector: string): boolean;
  contains(node: HtmlNode): boolean;
  append(...nodes: HtmlNode[]): void;
  replaceWith(...nodes: HtmlNode[]): void;
  remove(): void;
}

export interface HtmlPage {
  documentElement: HtmlElement;
  body: HtmlElement;
  createElement(name: string): HtmlElement;
}

export const HEADINGS = "h1,h2,h3,h4,h5,h6";
export const isElement = (node: HtmlNode): node is HtmlElement => node.nodeType === 1;
export const isText = (node: HtmlNode): boolean => node.nodeType === 3;

function checkDepth(node: DefaultTreeAdapterTypes.Node, depth: number): void {
  if (depth > MAX_DEPTH) throw new LitmillError("TOO_LARGE", `elements are nested more than ${MAX_DEPTH} deep`);
  if ("content" in node) checkDepth(node.content, depth);
  if ("childNodes" in node) for (const child of node.childNodes) checkDepth(child, depth + 1);
}

/** parse5 mends a page as a browser does, which linkedom's own parser does not. Nothing is run or loaded. */
export function parsePage(html: string): HtmlPage {
  let elements = 0;
  const createElement: typeof defaultTreeAdapter.createElement = (name, namespace, attributes, ...rest) => {
    if (++elements > MAX_ELEMENTS) throw tooMany("the page", MAX_ELEMENTS, "elements");
    if (attributes.length > MAX_ATTRIBUTES) throw tooMany("a tag", MAX_ATTRIBUTES, "attributes");
    return defaultTreeAdapter.createElement(name, namespace, attributes, ...rest);
  };
  const tree = parse(html, { treeAdapter: { ...defaultTreeAdapter, createElement } });
  checkDepth(tree, 0);
  return (parseHTML(serialize(tree)) as unknown as { document: HtmlPage }).document;
}
