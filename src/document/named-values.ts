import type { Remarks } from "./record.js";

/** Gives a field's value, or nothing if the text is none, and so belongs to someone else's property of that name. */
type Parser = (text: string) => unknown;

const asText: Parser = (text) => text;
export const asFlag: Parser = (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : undefined);
export const asList: Parser = (text) => {
  try {
    return text.startsWith("[") ? (JSON.parse(text) as unknown) : undefined;
  } catch {
    return undefined;
  }
};

/** The fields of annotations that other formats keep as named values: infons, or attributes. */
const FIELDS = {
  species: (text) => (/^(\d+( \(gen\))?|gen)$/.test(text) ? text : undefined),
  secondary: asFlag,
  negated: asFlag,
  speculated: asFlag,
  score: (text) => (/^\d/.test(text) && Number(text) <= 1 ? Number(text) : undefined),
  source: asText,
  note: asText,
  attributes: asList,
} satisfies Record<string, Parser>;
const SYNONYMS = new Map(Object.entries({ negation: "negated", speculation: "speculated" }));

export type FieldName = keyof typeof FIELDS;
export type NamedValue = [name: string, value: string];

export const ENTITY_FIELDS: FieldName[] = ["species", "secondary", "score", "source", "note"];
export const EVENT_FIELDS: FieldName[] = ["negated", "speculated", "score", "source", "note"];
export const RELATION_FIELDS: FieldName[] = [...EVENT_FIELDS, "attributes"];

export function asString(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function asField([name, text]: NamedValue, fields: FieldName[]): [FieldName, unknown] | undefined {
  const field = fields.find((field) => field === (SYNONYMS.get(name.toLowerCase()) ?? name.toLowerCase()));
  const value = field && FIELDS[field](text);
  return value === undefined ? undefined : [field!, value];
}

/** Sets those values that are `fields` of the annotation, and adds the others to its `properties`. */
export function applyNamedValues<T extends Remarks>(annotation: T, values: NamedValue[], fields: FieldName[]): T {
  const others: NamedValue[] = [];
  for (const value of values) {
    const field = asField(value, fields);
    if (field) Object.assign(annotation, { [field[0]]: field[1] });
    else others.push(value);
  }
  if (others.length > 0) annotation.properties = { ...annotation.properties, ...Object.fromEntries(others) };
  return annotation;
}

/** The annotation's `fields`, then its properties, less those that a reader would take for a field or a `reserved` name. */
export function namedValuesOf(
  annotation: Remarks & Partial<Record<FieldName, unknown>>,
  { fields, reserved, onClash }: { fields: FieldName[]; reserved?: RegExp; onClash: (name: string) => void },
): NamedValue[] {
  const isSet = (value: unknown): boolean => value !== undefined && value !== null;
  const values = new Map<string, string>();
  for (const field of fields) {
    if (isSet(annotation[field]) && annotation[field] !== false) values.set(field, asString(annotation[field]));
  }
  for (const [name, value] of Object.entries(annotation.properties ?? {})) {
    if (!isSet(value)) continue;
    if (values.has(name) || reserved?.test(name) || asField([name, asString(value)], fields)) onClash(name);
    else values.set(name, asString(value));
  }
  return [...values];
}
