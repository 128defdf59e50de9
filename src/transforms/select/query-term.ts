import { SECTION_TYPES } from "../../text/sections.js";
import { type DocumentTest, hasName, inYears, type NameField, YEAR_FORMS } from "./metadata.js";
import { parsePhrase, type Phrase } from "./phrase.js";
import { queryError, type QueryToken } from "./query-tokens.js";

export interface TextTerm {
  /** As the query has it. */
  label: string;
  phrase: Phrase;
  /** The section types that its tag names. */
  sections?: string[];
}

export interface MetadataTerm {
  label: string;
  test: DocumentTest;
}

export type Term = TextTerm | MetadataTerm;

type Field = NameField | "years" | "text" | string[];

/** PubMed's spellings, so that a query can be pasted. A list holds section types. */
const TAG_NAMES: [names: string[], field: Field][] = [
  [["mesh", "mh", "mesh terms"], "mesh"],
  [["pt", "publication type"], "publicationTypes"],
  [["year", "dp", "pdat"], "years"],
  [["all", "all fields", "tw", "text word"], "text"],
  [
    ["tiab", "title/abstract"],
    ["title", "abstract"],
  ],
  [["ti"], ["title"]],
  [["ab"], ["abstract"]],
];
const TAGS = new Map<string, Field>([
  ...TAG_NAMES.flatMap(([names, field]) => names.map((name) => [name, field] as const)),
  ...SECTION_TYPES.map((type): [string, Field] => [type, [type]]),
]);

/** Makes a term of a word or phrase and the tag after it, if any. */
export function parseTerm(query: string, words: QueryToken, tag?: QueryToken): Term {
  const { text, start } = words;
  const label = query.slice(start, (tag ?? words).end);
  const field = tag ? TAGS.get(tag.text) : "text";
  if (!field) {
    const choices = ["mesh", "pt", "year", "tiab", ...SECTION_TYPES].join(", ");
    throw queryError(query, tag!.start, `unknown tag: choose from ${choices}`);
  }
  if (field === "years") {
    const test = inYears(text);
    if (!test) throw queryError(query, start, `years are written ${YEAR_FORMS}`);
    return { label, test };
  }
  const fault = faultOf(words);
  if (fault) throw queryError(query, start, fault);
  if (text.slice(0, -1).includes("*")) throw queryError(query, query.indexOf("*", start), "a * can only end a term");
  if (field === "mesh" || field === "publicationTypes") return { label, test: hasName(field, text) };
  const phrase = parsePhrase(text.replace("*", ""), text.endsWith("*"));
  return { label, phrase, sections: field === "text" ? undefined : field };
}

/** The syntax of other search engines would be sought as text, and find nothing without a word. */
function faultOf({ kind, text }: QueryToken): string | undefined {
  if (!/[\p{L}\p{N}]/u.test(text)) return "a term needs a letter or digit; the operators are AND, OR and NOT";
  if (kind === "phrase") return undefined;
  if (/^['‘]/.test(text)) return 'a phrase stands in "double quotes"';
  if (/^[-+!]/.test(text)) return `write AND or NOT, or put the term in quotes if "${text[0]}" is a part of it`;
  if (/[,;]$|[|&]/.test(text)) return "join terms with AND or OR, or put the term in quotes if it is one";
  const [, name = ""] = /^(\w+):/.exec(text) ?? [];
  if (TAGS.has(name.toLowerCase())) return `a field follows its term, as in term[${name}]`;
}
