import { isDeepStrictEqual } from "node:util";
import { offsetsOf } from "../document/offsets.js";
import type { Document, Entity } from "../document/record.js";
import { conceptFormatter, formatIdentifiers, parseIdentifiers, prefixed } from "../sources/pubtator-identifiers.js";
import { titledAbstract } from "../sources/titled-abstract.js";
import type { FileFormat } from "./file-format.js";
import { type Held, type Lose, loseFields } from "./losses.js";
import { BREAK } from "./standoff-lines.js";

const HELD: Held = {
  meta: ["pmid", "title"],
  sections: true,
  entities: ["id", "type", "start", "end", "text", "norms", "species", "note"],
  conceptRelations: ["type", "concepts", "novel"],
};
const BREAKS = new RegExp(BREAK, "g");

/** A space for each break, so that offsets stay true. */
const oneLine = (text: string): string => text.replace(BREAKS, " ");

/** An entity's identifiers as PubTator and BioC list them. */
export function identifierColumn(entity: Entity, lose: Lose): string {
  const column = formatIdentifiers(entity);
  const norms = [...new Set(entity.norms?.map((norm) => prefixed(norm, entity.type)))];
  const isKept = isDeepStrictEqual(parseIdentifiers(column, entity.type).norms ?? [], norms);
  if (!isKept) lose("identifiers with a separator in them");
  return column;
}

/** The title ends where its section does, or else with the first line. One character parts it from the abstract. */
function asRead({ id, text, sections }: Document): Document & { meta: { title: string } } {
  const first = sections?.[0];
  const isTitle = first?.type === "title" && first.start === 0 && /^\s?$/.test(text.charAt(first.end));
  const end = isTitle ? first.end : `${text}\n`.indexOf("\n");
  const title = oneLine(text.slice(0, end));
  const document = titledAbstract(id.replace(/[\s|]/g, "_"), title, oneLine(text.slice(end + 1)));
  return { ...document, meta: { ...document.meta, title } };
}

function linesOf(document: Document, lose: Lose): string[] {
  loseFields(document, HELD, lose);
  const { id, text, meta, sections } = asRead(document);
  const { entities = [], conceptRelations = [] } = document;
  if (id !== document.id) lose("white space or | in an id (written as _)");
  if (text !== document.text) lose("line breaks and tabs (written as spaces)");
  if (document.sections?.length && !isDeepStrictEqual(document.sections, sections)) lose("sections");
  for (const field of ["pmid", "title"] as const) {
    if (document.meta?.[field] && document.meta[field] !== meta[field]) lose(`meta.${field}`);
  }

  const { toCodePoint } = offsetsOf(text);
  const mentions = entities.map((entity) => {
    const { type, species, note } = entity;
    // The text may have lost a last line break.
    const [start, end] = [entity.start, entity.end].map((index) => Math.min(index, text.length));
    const taxon = /^\d+$/.test(species ?? "") ? `(Tax:${species})` : "";
    if (species && !taxon) lose("a species that is only assumed");
    const identifiers = identifierColumn(entity, lose) + taxon || "-";
    return [toCodePoint(start), toCodePoint(end), text.slice(start, end), type, identifiers, ...(note ? [note] : [])];
  });
  const conceptOf = conceptFormatter(entities);
  const pairs = conceptRelations.map(({ type, concepts, novel }) => [
    type,
    ...concepts.map(conceptOf),
    ...(novel === undefined ? [] : [novel ? "Novel" : "No"]),
  ]);
  const rows = [...mentions, ...pairs].map((cells) => [id, ...cells].map((cell) => oneLine(String(cell))).join("\t"));
  return [`${id}|t|${meta.title}`, `${id}|a|${text.slice(meta.title.length + 1)}`, ...rows];
}

export const pubtator: FileFormat = ({ lose }) => ({
  write: (document) => `${linesOf(document, lose).join("\n")}\n\n`,
});
