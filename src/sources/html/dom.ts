import { parseHTML } from "linkedom";
import { type DefaultTreeAdapterTypes, parse, serialize } from "parse5";
import { LitmillError } from "../../document/errors.js";
import { MAX_DEPTH } from "../xml-tree.js";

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
  if ("childNodes" in node) for (const child of node.childNodes) checkDepth(child, depth + 1);
}

/** parse5 mends a page as a browser does, which linkedom's own parser does not. Nothing is run or loaded. */
export function parsePage(html: string): HtmlPage {
  const tree = parse(html);
  checkDepth(tree, 0);
  return (parseHTML(serialize(tree)) as unknown as { document: HtmlPage }).document;
}
