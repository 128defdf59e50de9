// What the converters of public corpora share.
import { mkdirSync, readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Document, type Entity, read, type Span, writeJsonl } from "../../src/index.js";
import { packagePath } from "../../src/package-root.js";
import { parseElement, type XmlElement } from "../../src/sources/xml-tree.js";

export { sharedData } from "../../bench/support.js";

/** Where a converted corpus lies. */
export function converted(name: string): string {
  mkdirSync(packagePath(".cache", "data", "txm"), { recursive: true });
  return packagePath(".cache", "data", "txm", `${name}.jsonl`);
}

export const load = (...inputs: string[]): Promise<Document[]> => read(inputs).toArray() as Promise<Document[]>;

export const save = (name: string, documents: Document[]): Promise<void> =>
  pipeline(Readable.from(documents), writeJsonl(converted(name)));

export const linesOf = (file: string): string[] => readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);

export function parseXml(xml: string): XmlElement {
  const { root, fault } = parseElement(xml, new Set());
  if (fault) throw new Error(fault.reason);
  return root;
}

/** The text of inline markup, and where each element lies in it. */
export function flatten(root: XmlElement, base = 0): { text: string; elements: (XmlElement & Span)[] } {
  const elements: (XmlElement & Span)[] = [];
  let text = "";
  function visit(element: XmlElement): void {
    const start = base + text.length;
    for (const node of element.children) {
      if (typeof node === "string") text += node;
      else visit(node);
    }
    elements.push({ ...element, start, end: base + text.length });
  }
  visit(root);
  return { text, elements };
}

export type Mention = Span & Pick<Entity, "type" | "norms" | "fragments">;

export function documentOf(id: string, text: string, mentions: Mention[], meta?: Document["meta"]): Document {
  const entities = mentions.map(({ type, start, end, norms, fragments }, index): Entity => {
    const pieces = (fragments ?? [{ start, end }]).map((piece) => text.slice(piece.start, piece.end));
    return { id: `T${index + 1}`, type, start, end, text: pieces.join(" "), norms, fragments };
  });
  return { format: 1, id, meta, text, entities };
}

/** Only the entities of the listed types, under their new names. `*` stands for any type. */
export function retyped({ id, text, meta, entities = [] }: Document, types: Partial<Record<string, string>>): Document {
  const mentions = entities.flatMap((entity) => {
    const type = types[entity.type] ?? types["*"];
    return type ? [{ ...entity, type }] : [];
  });
  return documentOf(id, text, mentions, meta);
}
