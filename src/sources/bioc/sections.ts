import type { Section, Span } from "../../document/record.js";
import { SECTION_TYPES } from "../../text/sections.js";
import { sectionType } from "../jats-section-type.js";
import { type BiocPassage, type Infons, OWN } from "./structure.js";

export const REFERENCES = "references";

/** PMC's `section_type` for each type of section. */
const PMC_NAMES = new Map(
  Object.entries({
    title: "TITLE",
    abstract: "ABSTRACT",
    introduction: "INTRO",
    methods: "METHODS",
    results: "RESULTS",
    discussion: "DISCUSS",
    conclusions: "CONCL",
    case: "CASE",
    caption: "FIG",
    table: "TABLE",
    acknowledgements: "ACK_FUND",
    supplementary: "SUPPL",
    appendix: "APPENDIX",
    [REFERENCES]: "REF",
  }),
);
const TYPES_OF_PMC_NAMES = new Map([...PMC_NAMES].map(([type, name]) => [name, type]));

/** PMC's `type` is the kind of paragraph, which only sometimes tells the section. */
const PARAGRAPH_KINDS: [kind: RegExp, type: string][] = [
  [/caption$/, "caption"],
  [/^table/, "table"],
  [/^abstract/, "abstract"],
  [/^front$/, "title"],
  [/^ref$/, REFERENCES],
];
const PLAIN_KIND = /^(paragraph|title(_\d+)?|footnote\w*|)$/;
const HEADING_KIND = /^title_(\d)$/;

/** The infons that say what a section is. */
export function sectionInfons({ type, path = [] }: Pick<Section, "type" | "path">): Infons {
  const headings = path.map((heading, at): [string, string] => [`section_title_${at + 1}`, heading]);
  return { type, ...(PMC_NAMES.has(type) && { section_type: PMC_NAMES.get(type) }), ...Object.fromEntries(headings) };
}

function statedPath(infons: Infons): string[] {
  const path: string[] = [];
  for (let heading; (heading = infons[`section_title_${path.length + 1}`]) !== undefined;) path.push(heading);
  return path;
}

function typeOf(
  { type: given = "", section_type: name, iao_name_1: term }: Infons,
  path: string[],
  isFirst: boolean,
): string {
  const kind = given.toLowerCase();
  const named =
    PARAGRAPH_KINDS.find(([pattern]) => pattern.test(kind))?.[1] ?? TYPES_OF_PMC_NAMES.get(name?.toUpperCase());
  if (named) return named;
  if (term === "document title" || (kind === "title" && isFirst)) return "title";
  if (!PLAIN_KIND.test(kind)) return SECTION_TYPES.includes(kind) ? kind : (sectionType(kind) ?? given);
  return /^abstract$/i.test(path[0]) ? "abstract" : (sectionType(path[0]) ?? "other");
}

/** A section for each passage that has infons. Those that its type and path do not tell become its properties. */
export function sectionsOf(spans: Map<BiocPassage, Span>): Section[] {
  const sections: Section[] = [];
  let headings: string[] = [];
  let lastName: string | undefined;
  for (const [at, [{ infons, text }, span]] of [...spans].entries()) {
    const entries = Object.entries(infons).filter(([key]) => key !== OWN.precededBy);
    if (entries.length === 0) continue;
    if (infons.section_type !== lastName || /^(title|ref)$/.test(infons.type)) headings = [];
    lastName = infons.section_type;
    const level = HEADING_KIND.exec(infons.type)?.[1];
    if (level) headings = [...headings.slice(0, Number(level) - 1), text];

    const stated = statedPath(infons);
    const path = stated.length > 0 ? stated : headings;
    const type = typeOf(infons, path, at === 0);
    const implied = sectionInfons({ type, path });
    const properties = entries.filter(([key, value]) => implied[key] !== value);
    sections.push({
      type,
      ...span,
      ...(path.length > 0 && { path }),
      ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
    });
  }
  return sections;
}
