import { decodeHTMLStrict } from "entities/decode";
import { SaxesParser } from "saxes";
import { type ErrorCode, LitmillError, messageOf } from "../document/errors.js";
import { tooMany } from "../document/limits.js";

export const MAX_DEPTH = 200;
export const MAX_ELEMENTS = 1_000_000;
export const MAX_ATTRIBUTES = 1_000_000;

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlNode[];
}

export type XmlNode = XmlElement | string;

export interface XmlFault {
  code: ErrorCode;
  reason: string;
  /** Counted from 1 at the start of the parsed text. */
  line: number;
}

/** DTDs are never read, so their named characters come from HTML's list, which has those in common use. */
export function namedCharacter(name: string): string | undefined {
  const reference = `&${name};`;
  const character = decodeHTMLStrict(reference);
  return character === reference ? undefined : character;
}

const NAMED_CHARACTERS = new Proxy<Record<string, string>>(
  {},
  {
    get(_target, name: string): string {
      if (!/^[\w.-]{1,64}$/.test(name)) throw new Error('an "&" that is not written as "&amp;"');
      const character = namedCharacter(name);
      if (!character) throw new Error(`unknown entity &${name}; (entities declared in a DTD are not read)`);
      return character;
    },
  },
);

export function nestedTooDeep(): LitmillError {
  return new LitmillError("TOO_LARGE", `elements are nested more than ${MAX_DEPTH} deep`);
}

export function localName(name: string): string {
  const colon = name.indexOf(":");
  return colon < 0 ? name : name.slice(colon + 1);
}

/**
 * Parses one element, leaving out the elements named in `ignored` with all that they hold.
 * After a fault, `root` has what came before it, which is often enough to name the document.
 */
export function parseElement(xml: string, ignored: ReadonlySet<string>): { root: XmlElement; fault?: XmlFault } {
  const top: XmlElement = { name: "", attributes: {}, children: [] };
  const open = [top];
  let current = top;
  let ignoredDepth = 0;
  let elements = 0;
  let attributes = 0;

  const parser = new SaxesParser({ position: false, xmlns: false });
  parser.ENTITIES = NAMED_CHARACTERS;
  const addText = (text: string): void => {
    if (ignoredDepth === 0) current.children.push(text);
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("attribute", () => {
    if (++attributes > MAX_ATTRIBUTES) throw tooMany("the record", MAX_ATTRIBUTES, "attributes");
  });
  parser.on("opentag", (tag) => {
    if (open.length + ignoredDepth > MAX_DEPTH) throw nestedTooDeep();
    if (ignoredDepth > 0) return void ignoredDepth++;
    const name = localName(tag.name);
    if (ignored.has(name)) return void ignoredDepth++;
    if (++elements > MAX_ELEMENTS) throw tooMany("the record", MAX_ELEMENTS, "elements");
    const element: XmlElement = { name, attributes: tag.attributes, children: [] };
    current.children.push(element);
    open.push((current = element));
  });
  let lastClosed = "";
  parser.on("closetag", (tag) => {
    lastClosed = tag.name;
    if (ignoredDepth > 0) return void ignoredDepth--;
    open.pop();
    current = open[open.length - 1];
  });

  let fault: XmlFault | undefined;
  try {
    parser.write(xml).close();
  } catch (error) {
    fault = { ...describeFault(error, lastClosed), line: parser.line };
  }
  return { root: childElements(top)[0] ?? top, fault };
}

function describeFault(error: unknown, lastClosed: string): Omit<XmlFault, "line"> {
  if (error instanceof LitmillError) return { code: error.code, reason: error.reason };
  const detail = messageOf(error)
    .replace(/\.$/, "")
    .replace("unexpected close tag", `an end tag does not match <${lastClosed}>`)
    // saxes takes all that follows a bare "&" for an entity's name, end tags included.
    .replace(/^unclosed tag: (.*)/, '<$1> is not closed, or holds an "&" that is not written as "&amp;"');
  return { code: "BAD_DOCUMENT", reason: `malformed XML: ${detail}` };
}

export function childElements(parent: XmlElement): XmlElement[] {
  return parent.children.filter((node) => typeof node !== "string");
}

/** Every element at a path of names below `parent`. */
export function findAll(parent: XmlElement | undefined, ...path: string[]): XmlElement[] {
  let found = parent ? [parent] : [];
  for (const name of path) {
    const next: XmlElement[] = [];
    for (const { children } of found) {
      for (const node of children) if (typeof node !== "string" && node.name === name) next.push(node);
    }
    found = next;
  }
  return found;
}

/** The first element at a path of names below `parent`. */
export function find(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return parent && firstAt(parent, path, 0);
}

function firstAt(parent: XmlElement, path: string[], step: number): XmlElement | undefined {
  if (step === path.length) return parent;
  for (const node of parent.children) {
    const found = typeof node !== "string" && node.name === path[step] && firstAt(node, path, step + 1);
    if (found) return found;
  }
  return undefined;
}

/** The elements at any depth below `parent`, in document order. */
export function descendants(parent: XmlElement | undefined, found: XmlElement[] = []): XmlElement[] {
  for (const node of parent?.children ?? []) {
    if (typeof node === "string") continue;
    found.push(node);
    descendants(node, found);
  }
  return found;
}

/** The target of a link, whatever prefix the file gives to XLink. */
export function addressOf({ attributes }: XmlElement): string | undefined {
  const name = Object.keys(attributes).find((key) => localName(key) === "href");
  return (name && attributes[name]?.trim()) || undefined;
}
