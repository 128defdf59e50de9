import { asString, namedValuesOf, type NamedValue } from "../../document/named-values.js";
import type { Argument, Document, Entity, Event, Relation } from "../../document/record.js";
import { toBratId, toBratWord } from "../../sources/brat-words.js";
import { type Held, type Lose, loseFields } from "../losses.js";
import { BREAK, fileOf, standoffLines } from "../standoff-lines.js";

const ANNOTATION = ["id", "type", "properties", "note"];
const MODIFIERS = ["negated", "speculated"] as const;
const HELD: Held = {
  entities: [...ANNOTATION, "start", "end", "text", "fragments", "secondary", "norms", "species"],
  equivalences: true,
  equivalenceType: true,
  events: [...ANNOTATION, "trigger", "args", ...MODIFIERS],
  relations: [...ANNOTATION, "args", ...MODIFIERS],
};
const ATTRIBUTE_NAMES = new Map(
  Object.entries({ negated: "Negation", speculated: "Speculation", secondary: "Secondary", species: "Species" }),
);
const BREAKS = new RegExp(`\\s*(?:${BREAK.source}\\s*)+`, "g");

/** The document with only the names and relations that brat's configuration can declare. */
export function fitForBrat(document: Document, lose: Lose): Document {
  loseFields(document, HELD, lose);
  function name(given: string): string {
    const fitted = given.replace(/[^\w-]|^-/g, "_");
    if (fitted !== given) lose("marks and spaces in the names of types or roles or properties (written as _)");
    return fitted;
  }
  const renamed = <T extends Entity | Event | Relation>(item: T): T => ({
    ...item,
    type: name(item.type),
    ...("args" in item && { args: item.args.map(({ role, ref }): Argument => ({ role: name(role), ref })) }),
    properties: Object.fromEntries(
      Object.entries(item.properties ?? {}).map(([key, value]) => [name(key) || "_", value]),
    ),
  });
  const { entities = [], events = [], relations = [], equivalenceType = "Equiv" } = document;
  const binary = relations.filter(({ args }) => args.length === 2 && args[0].role !== args[1].role);
  if (binary.length < relations.length) lose("relations that have not two arguments in two roles");
  return {
    ...document,
    entities: entities.map(renamed),
    events: events.map(renamed),
    relations: binary.map(renamed),
    equivalenceType: name(equivalenceType),
  };
}

/** Each attribute's name and its value as one word. A flag has the value `true`, which is not written. */
export function attributesOf(item: Entity | Event | Relation, lose: Lose): NamedValue[] {
  const onClash = (name: string): void => lose(`a property named ${name}`);
  const values = namedValuesOf(item, { fields: "args" in item ? [...MODIFIERS] : ["secondary", "species"], onClash });
  return values.flatMap(([name, value]): NamedValue[] => {
    if (value === "") lose("properties that are empty");
    const isField = !Object.hasOwn(item.properties ?? {}, name) || name in item;
    return value === "" ? [] : [[(isField && ATTRIBUTE_NAMES.get(name)) || name, toBratWord(value)]];
  });
}

/** The `.ann` file of a document that has been fitted. */
export function annFile(document: Document, lose: Lose): string {
  const { entities = [], events = [], relations = [], equivalences = [], equivalenceType } = document;
  const { written, ...lines } = standoffLines(document);
  const items = [...entities, ...events, ...relations];
  const numbered = (prefix: string, bodies: string[]): string[] =>
    bodies.map((body, at) => `${prefix}${at + 1}\t${body}`);
  const oneLine = (text: string): string => text.replace(BREAKS, " ");
  if (items.some(({ note = "" }) => BREAK.test(note))) lose("line breaks in notes");

  const attributes = items.flatMap((item) =>
    attributesOf(item, lose).map(
      ([name, value]) => `${name} ${written.get(item.id)}${value === "true" ? "" : ` ${value}`}`,
    ),
  );
  const norms = entities.flatMap(({ id, text, norms = [] }) =>
    norms.map((norm) => `Reference ${written.get(id)} ${toBratId(norm)}\t${oneLine(text)}`),
  );
  const notes = items.flatMap(({ id, note }) =>
    note ? [`AnnotatorNotes ${written.get(id)}\t${oneLine(asString(note))}`] : [],
  );
  return fileOf([
    ...lines.entities,
    ...lines.triggers,
    ...lines.events,
    ...lines.relations,
    ...equivalences.map((members) => `*\t${equivalenceType} ${members.map((id) => written.get(id)).join(" ")}`),
    ...numbered("A", attributes),
    ...numbered("N", norms),
    ...numbered("#", notes),
  ]);
}
