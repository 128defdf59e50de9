// The XML of Listings 1 to 3 of the ITI TXM paper. schemas/txm.xsd describes it.
import { LitmillError } from "../../document/errors.js";
import { asString } from "../../document/named-values.js";
import { offsetsOf } from "../../document/offsets.js";
import type { Attribute, Document, Entity, Relation } from "../../document/record.js";
import { firstPassing } from "../../document/spans.js";
import * as terms from "../../sources/txm-terms.js";
import type { FileFormat } from "../file-format.js";
import { type Held, type Lose, loseFields } from "../losses.js";
import { XML_DECLARATION, xmlText } from "../xml-text.js";
import { markedText, type Word } from "./text.js";

const HELD: Held = {
  ...{ meta: true, sentences: true, tokens: true, skipped: true, sections: ["type", "start", "end", "path"] },
  entities: [
    "id",
    "type",
    "start",
    "end",
    "text",
    "fragments",
    "discontinuous",
    "norms",
    "score",
    ...Object.keys(terms.ENTITY_FIELDS),
  ],
  relations: ["id", "type", "args", "properties", "attributes", "score", ...Object.keys(terms.RELATION_FIELDS)],
};

type Attributes = Record<string, unknown>;

export const txm: FileFormat = ({ lose }) => ({
  head: `${XML_DECLARATION}<txm format="${terms.TXM_FORMAT}">\n`,
  write: (document) => new DocumentWriter(document, lose).xml(),
  tail: () => "</txm>\n",
});

const confidence = (score: unknown): number | undefined =>
  typeof score === "number" && score >= 0 && score <= 1 ? Number((100 * score).toFixed(4)) : undefined;

function withFields<T>(annotation: T, fields: Partial<Record<keyof T, string>>, attributes: Attributes): Attributes {
  for (const field in fields) attributes[fields[field]!] = annotation[field];
  return attributes;
}

class DocumentWriter {
  readonly #toCodePoint: (index: number) => number;
  readonly #entityIds: Set<string>;

  constructor(
    private readonly document: Document,
    private readonly lose: Lose,
  ) {
    this.#toCodePoint = offsetsOf(document.text).toCodePoint;
    this.#entityIds = new Set(document.entities?.map(({ id }) => id));
  }

  xml(): string {
    const { document, lose } = this;
    const { id, meta = {}, sections = [], entities = [], relations = [] } = document;
    loseFields(document, HELD, lose);
    const { xml, words } = markedText(document, this.#toCodePoint, lose);
    const list = (name: string, items: string[]): string =>
      `<${name}>${items.map((item) => `\n${item}`).join("")}\n</${name}>\n`;
    const fields = Object.entries(meta)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) =>
        this.#element("field", { name, [typeof value === "string" ? "value" : "json"]: value ?? "null" }),
      );
    const parts = sections.map(({ type, start, end, path = [] }) => {
      const headings = path.map((value) => this.#element("heading", { value })).join("");
      return this.#element("section", { type, start: this.#toCodePoint(start), end: this.#toCodePoint(end) }, headings);
    });
    const amongEntities = relations.filter(({ args }) => args.every(({ ref }) => this.#entityIds.has(ref)));
    if (amongEntities.length < relations.length) lose("relations of events");
    const standoff =
      list("sections", parts) +
      list(
        "ents",
        entities.map((entity) => this.#entity(entity, words)),
      ) +
      list(
        "relations",
        amongEntities.map((relation) => this.#relation(relation)),
      );
    return `${this.#element("document", { id }, `\n${list("meta", fields)}<text>${xml}</text>\n<standoff>\n${standoff}</standoff>\n`)}\n`;
  }

  #element(name: string, attributes: Attributes, content = ""): string {
    const pieces = [name];
    for (const key in attributes) {
      const value = attributes[key];
      if (value !== undefined && value !== null) pieces.push(`${key}="${xmlText(asString(value), this.lose)}"`);
    }
    const tag = pieces.join(" ");
    return content === "" ? `<${tag}/>` : `<${tag}>${content}</${name}>`;
  }

  #entity(entity: Entity, words: Word[]): string {
    const { id, type, start, end, norms = [], fragments, discontinuous, score } = entity;
    if (words.length === 0)
      throw new LitmillError("BAD_DOCUMENT", `${id} cannot be written, since the text has no word`);
    if (norms.some((norm) => norm.includes(terms.NORM_SEPARATOR))) this.lose("semicolons in identifiers");
    const first = Math.min(
      words.length - 1,
      firstPassing(words, (word) => word.end > start),
    );
    const last = Math.max(first, firstPassing(words, (word) => word.start >= end) - 1);
    const from = (origin: number, index: number): number => this.#toCodePoint(index) - this.#toCodePoint(origin);
    const attributes = withFields(entity, terms.ENTITY_FIELDS, {
      id,
      type,
      norm: norms.join(terms.NORM_SEPARATOR),
      conf: confidence(score),
      sw: words[first].id,
      ew: words[last].id,
      so: from(words[first].start, start) || undefined,
      eo: from(words[last].end, end) || undefined,
      discontinuous: Boolean(discontinuous ?? fragments) || undefined,
      parts: fragments?.map((part) => `${from(start, part.start)}-${from(start, part.end)}`).join(" "),
    });
    return this.#element("ent", attributes, xmlText(this.document.text.slice(start, end), this.lose));
  }

  #relation(relation: Relation): string {
    const { id, type, args, score } = relation;
    const properties = Object.entries(relation.properties ?? {});
    // Another tool's attributes may be anything.
    const links = (relation.attributes ?? []).filter(
      (link?: Attribute) => typeof link?.name === "string" && this.#entityIds.has(link.ref),
    );
    if (links.length < (relation.attributes?.length ?? 0)) this.lose("attributes that name no entity");
    const linksOf = (place: number): string =>
      links
        .filter(({ argument }) => args.findIndex(({ ref }) => ref === argument) === place)
        .map(({ name, ref, source }) => this.#element("attribute", { name, ref, source }))
        .join("");
    const content = [
      ...args.map(({ role, ref }, place) =>
        this.#element("argument", { ref, role: role === `Arg${place + 1}` ? undefined : role }, linksOf(place)),
      ),
      linksOf(-1),
      ...properties
        .filter(([name]) => !terms.PROPERTIES.includes(name))
        .map(([name, value]) => this.#element("property", { name, value })),
    ];
    const attributes = {
      ...{ type: terms.RELATION_TYPES.includes(type) ? type.toLowerCase() : type, id },
      ...Object.fromEntries(properties.filter(([name]) => terms.PROPERTIES.includes(name))),
      ...withFields(relation, terms.RELATION_FIELDS, { conf: confidence(score) }),
    };
    return this.#element("relation", attributes, content.join(""));
  }
}
