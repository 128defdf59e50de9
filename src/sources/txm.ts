// The XML of Listings 1 to 3 of the ITI TXM paper.
import { LitmillError } from "../document/errors.js";
import { checkQuotation, mentionOf } from "../document/mention.js";
import { type Offsets, offsetsOf } from "../document/offsets.js";
import {
  type Attribute,
  type Document,
  type Entity,
  type Metadata,
  RECORD_FORMAT,
  type Relation,
  type Section,
  type Span,
} from "../document/record.js";
import { checkReferences } from "../document/validate.js";
import { categoryOf } from "../lexicon/categories.js";
import { prefixed } from "./pubtator-identifiers.js";
import * as terms from "./txm-terms.js";
import { readXmlRecords, type XmlReader } from "./xml-records.js";
import { descendants, find, findAll, type XmlElement } from "./xml-tree.js";

const STANDOFF = new Set(["meta", "standoff", "sections", "ents", "relations", "ent", "relation"]);
const REFSEQ = /^[NXY][MPR]_\d/;

const bad = (reason: string): LitmillError => new LitmillError("BAD_DOCUMENT", reason);
const contentOf = ({ children }: XmlElement): string =>
  children.map((node) => (typeof node === "string" ? node : contentOf(node))).join("");

function required({ name, attributes }: XmlElement, key: string): string {
  if (attributes[key]) return attributes[key];
  throw bad(`<${name}>${attributes.id ? ` ${attributes.id}` : ""} has no ${key} attribute`);
}

function wholeNumber({ name, attributes }: XmlElement, key: string): number {
  const value = attributes[key]?.trim() || "0";
  if (/^[-+]?\d+$/.test(value)) return Number(value);
  throw bad(
    `the ${key} of <${name}>${attributes.id ? ` ${attributes.id}` : ""} is "${value}", which is no whole number`,
  );
}

function fieldsOf({ attributes }: XmlElement, fields: Record<string, string>): object {
  const score = attributes.conf?.trim() ? Number((Number(attributes.conf) / 100).toFixed(6)) : undefined;
  if (score !== undefined && !(score >= 0 && score <= 1))
    throw bad(`the conf of ${attributes.id} is "${attributes.conf}", which is no percentage`);
  return {
    score,
    ...Object.fromEntries(Object.entries(fields).map(([field, name]) => [field, attributes[name] || undefined])),
  };
}

/** The text between the tags, and the spans of its elements. */
class MarkedText {
  text = "";
  readonly words = new Map<string, Span>();
  readonly tokens: Span[] = [];
  readonly sentences: Span[] = [];
  readonly skipped: Span[] = [];
  readonly offsets: Offsets;

  constructor(root: XmlElement) {
    this.#visit(root);
    this.offsets = offsetsOf(this.text);
  }

  /** The index that lies some code points from another. */
  moved(index: number, by: number): number {
    return this.offsets.toIndex(this.offsets.toCodePoint(index) + by);
  }

  #visit({ name, attributes: { id, annotated }, children }: XmlElement): void {
    const start = this.text.length;
    for (const node of children) {
      if (typeof node === "string") this.text += node;
      else if (!STANDOFF.has(node.name)) this.#visit(node);
    }
    const span = { start, end: this.text.length };
    if (name === "s") this.sentences.push(span);
    if (name === "w") this.tokens.push(span);
    if (name === "w" && id !== undefined) {
      if (this.words.has(id)) throw bad(`two words have the id ${id}`);
      this.words.set(id, span);
    }
    if (!/^\s*(false|no|0)\s*$/i.test(annotated ?? "")) return;
    const last = this.skipped.at(-1);
    if (last && last.end <= start && this.text.slice(last.end, start).trim() === "") last.end = span.end;
    else this.skipped.push({ ...span });
  }
}

function entityOf(element: XmlElement, marked: MarkedText): Entity {
  const [id, type] = [required(element, "id"), required(element, "type")];
  const { norm = "", parts, discontinuous } = element.attributes;
  const [first, last] = ["sw", "ew"].map((key) => {
    const word = marked.words.get(required(element, key));
    if (word) return word;
    throw bad(`${id} refers to the word ${required(element, key)}, which the text does not have`);
  });
  const span = {
    start: marked.moved(first.start, wholeNumber(element, "so")),
    end: marked.moved(last.end, wholeNumber(element, "eo")),
  };
  const whole = mentionOf(marked.text, [span]);
  if (contentOf(element).trim() !== "") checkQuotation(whole, contentOf(element));
  const pieces = parts
    ?.trim()
    .split(/\s+/)
    .map((part) => {
      const [start, end] = part.split("-").map((offset) => marked.moved(span.start, Number(offset)));
      return { start, end };
    });
  // Listing 2 leaves out the prefix that the paper's text describes.
  const norms = norm
    .split(terms.NORM_SEPARATOR)
    .map((one) => one.trim())
    .filter(Boolean)
    .map((one) =>
      REFSEQ.test(one) ? `refseq:${one}` : one.replace(/^\S+/, (bare) => prefixed(bare, categoryOf(type))),
    );
  return {
    ...{ id, type, ...(pieces ? mentionOf(marked.text, pieces) : whole) },
    discontinuous: /^\s*(true|yes|1)\s*$/i.test(discontinuous ?? "") || undefined,
    norms: norms.length > 0 ? norms : undefined,
    ...fieldsOf(element, terms.ENTITY_FIELDS),
  };
}

function relationOf(element: XmlElement, entityIds: Set<string>): Relation {
  const [id, type] = [required(element, "id"), required(element, "type")];
  const linksOf = (owner: XmlElement, argument?: string): Attribute[] =>
    findAll(owner, "attribute").map((link) => {
      const ref = required(link, "ref");
      if (!entityIds.has(ref)) throw bad(`an attribute of ${id} refers to ${ref}, which is no entity here`);
      return { name: required(link, "name"), ref, argument, source: link.attributes.source };
    });
  const args = findAll(element, "argument");
  const attributes = [...args.flatMap((argument) => linksOf(argument, argument.attributes.ref)), ...linksOf(element)];
  const properties = [
    ...terms.PROPERTIES.flatMap((name) => (element.attributes[name] ? [[name, element.attributes[name]]] : [])),
    ...findAll(element, "property").map((property) => [required(property, "name"), property.attributes.value ?? ""]),
  ];
  return {
    id,
    type: terms.RELATION_TYPES.includes(type.toUpperCase()) ? type.toUpperCase() : type,
    args: args.map((argument, place) => ({
      role: argument.attributes.role ?? `Arg${place + 1}`,
      ref: required(argument, "ref"),
    })),
    properties: properties.length > 0 ? (Object.fromEntries(properties) as Record<string, string>) : undefined,
    attributes: attributes.length > 0 ? attributes : undefined,
    ...fieldsOf(element, terms.RELATION_FIELDS),
  };
}

function sectionOf(element: XmlElement, { text, offsets }: MarkedText): Section {
  const [start, end] = ["start", "end"].map((key) => offsets.toIndex(wholeNumber(element, key)));
  if (!(start >= 0 && start <= end && end <= text.length)) throw bad("a <section> does not lie in the text");
  const path = findAll(element, "heading").map(({ attributes }) => attributes.value ?? "");
  return { type: required(element, "type"), start, end, path: path.length > 0 ? path : undefined };
}

function metadataOf(record: XmlElement): Metadata | undefined {
  const fields = findAll(record, "meta", "field").map((field): [string, unknown] => {
    const { value = "", json } = field.attributes;
    try {
      return [required(field, "name"), json === undefined ? value : JSON.parse(json)];
    } catch {
      throw bad(`the <field> ${field.attributes.name ?? "without a name"} cannot be read`);
    }
  });
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

function documentOf(record: XmlElement, id: string): Document {
  const marked = new MarkedText(find(record, "text") ?? record);
  const elements = descendants(record);
  const named = (wanted: string): XmlElement[] => elements.filter(({ name }) => name === wanted);
  const orNone = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  const entities = named("ent").map((element) => entityOf(element, marked));
  const entityIds = new Set(entities.map((entity) => entity.id));
  const document: Document = {
    ...{ format: RECORD_FORMAT, id, meta: metadataOf(record), text: marked.text },
    sections: orNone(findAll(record, "standoff", "sections", "section").map((element) => sectionOf(element, marked))),
    ...{ sentences: orNone(marked.sentences), tokens: orNone(marked.tokens), skipped: orNone(marked.skipped) },
    ...{ entities, relations: named("relation").map((element) => relationOf(element, entityIds)) },
  };
  checkReferences(document);
  return document;
}

async function* ofKnownFormat<T extends Buffer | string>(chunks: AsyncIterable<T>): AsyncGenerator<T> {
  let head = "";
  for await (const chunk of chunks) {
    head += chunk.slice(0, 1000 - Math.min(head.length, 1000)).toString();
    const format = /<txm\s[^>]*format\s*=\s*["']([^"']*)["']/.exec(head)?.[1];
    if (format !== undefined && Number(format) !== terms.TXM_FORMAT) {
      throw new LitmillError(
        "BAD_INPUT",
        `it has format ${format}, and this release reads format ${terms.TXM_FORMAT}: update litmill`,
      );
    }
    yield chunk;
  }
}

export const readTxm: XmlReader = (chunks, context) =>
  readXmlRecords(
    {
      name: "TXM XML",
      records: ["document"],
      sets: ["txm"],
      ignored: new Set(),
      idOf: ({ attributes }) => attributes.id || undefined,
      toDocuments: (record, id) => [documentOf(record, id)],
    },
    ofKnownFormat(chunks),
    context,
  );
