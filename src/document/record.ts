/** The version of the JSON Lines record that this release writes. */
export const RECORD_FORMAT = 1;

/** A half-open range of `text`: string indices in memory, code points in files (see offsets.ts). */
export interface Span {
  start: number;
  end: number;
}

/** What an annotation may carry besides its meaning. */
export interface Remarks {
  /** Named values that a corpus or a tool adds, such as brat attributes and BioC infons. */
  properties?: Record<string, string>;
  /** An annotator's free text. */
  note?: string;
}

export interface Section extends Span {
  /** `title`, `abstract`, `introduction`, `methods`, `results`, `discussion`, `caption`, `table`, `other`… */
  type: string;
  /** Headings from the outermost section inward, or the label of a structured abstract's part. */
  path?: string[];
  properties?: Record<string, string>;
}

export interface Entity extends Span, Remarks {
  id: string;
  type: string;
  text: string;
  /** The pieces of a discontinuous mention; `start` and `end` then enclose them all. */
  fragments?: Span[];
  /** It leaves out words of its span, as "A and B cells" does when it means A cells. */
  discontinuous?: boolean;
  /** Found together with the events, as a site or a location is, and so not an input to them. */
  secondary?: boolean;
  score?: number;
  norms?: string[];
  species?: string;
  /** The model that found it, or `rule:NAME`. */
  source?: string;
  /** What gave `norms`: `lexicon:NAME`, with commas between several. */
  normSource?: string;
  /** What gave `species`: `rule:NAME`. */
  speciesSource?: string;
}

export interface Trigger extends Span {
  text: string;
  /** Its id in a standoff file, when it was read from one. */
  id?: string;
  fragments?: Span[];
}

export interface Argument {
  /** Repeated roles are numbered as in standoff files: `Site2` belongs to `Theme2`. */
  role: string;
  /** The id of an entity or an event of the same document. */
  ref: string;
}

export interface Event extends Remarks {
  id: string;
  type: string;
  trigger: Trigger;
  args: Argument[];
  negated?: boolean;
  speculated?: boolean;
  score?: number;
  source?: string;
}

/** A named link from a relation to an entity, such as the method that showed it. */
export interface Attribute {
  name: string;
  ref: string;
  /** The id of the argument that it applies to, if it applies to only one. */
  argument?: string;
  source?: string;
}

export interface Relation extends Remarks {
  id: string;
  type: string;
  args: Argument[];
  negated?: boolean;
  speculated?: boolean;
  attributes?: Attribute[];
  /** What gave `properties`, if not the `source`: `rule:NAME`. */
  propertySource?: string;
  score?: number;
  source?: string;
}

/** A relation between two database identifiers that holds for a whole document, as in BioRED and BC5CDR. */
export interface ConceptRelation {
  type: string;
  /** As they stand in the `norms` of entities. */
  concepts: [string, string];
  novel?: boolean;
  score?: number;
}

export interface Metadata {
  pmid?: string;
  pmcid?: string;
  doi?: string;
  title?: string;
  /** `YYYY`, `YYYY-MM` or `YYYY-MM-DD`: as much as the source gives. */
  date?: string;
  journal?: string;
  mesh?: string[];
  keywords?: string[];
  publicationTypes?: string[];
  licence?: string;
  /** False when the source held an abstract only. */
  fullText?: boolean;
  retracted?: boolean;
  [field: string]: unknown;
}

/** Why `select` kept a document. */
export interface Selection {
  /** The terms that the document has, as the query spells them. */
  terms: { term: string; count: number }[];
  /** BM25, if the documents were ranked by it. */
  score?: number;
}

/** One article, abstract or text. Fields that litmill does not know pass through every stage. */
export interface Document {
  format: typeof RECORD_FORMAT;
  id: string;
  /** Never changes once read. Empty in a deletion, where files leave it out. */
  text: string;
  /** The source has withdrawn the citation with this id. */
  deleted?: boolean;
  meta?: Metadata;
  sections?: Section[];
  sentences?: Span[];
  tokens?: Span[];
  /** The stretches that a network reads at once: sentences, with over-long ones cut to overlap. */
  windows?: Span[];
  /** Parts of the text that get no annotations: a sentence that touches one is not read. */
  skipped?: Span[];
  selection?: Selection;
  entities?: Entity[];
  /** Sets of entity ids that name the same thing, such as a name and its abbreviation. */
  equivalences?: string[][];
  /** What a brat corpus calls those sets, if not `Equiv`. */
  equivalenceType?: string;
  events?: Event[];
  relations?: Relation[];
  conceptRelations?: ConceptRelation[];
  /** Other spans that a corpus accepts for its entities. */
  alternatives?: Span[];
  [field: string]: unknown;
}

/** `Theme2` → `Theme`. For event roles only: a relation's `Arg1` and `Arg2` are whole names. */
export function baseRole(role: string): string {
  return role.replace(/\d+$/, "");
}
