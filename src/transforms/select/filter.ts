import type { Document } from "../../document/record.js";
import { parseSectionTypes, spansOfTypes } from "../../text/sections.js";
import type { Bm25, Profile } from "./bm25.js";
import { dateOf, type DocumentTest, hasName, inYears, type NameField, namesIn, YEAR_FORMS } from "./metadata.js";
import { type DropReason, expectOption, type SelectOptions } from "./options.js";
import { CLINICAL_TRIAL, PRESETS } from "./presets.js";
import { parseQuery, type Query } from "./query.js";
import type { Term } from "./query-term.js";
import { searcher } from "./search.js";

/** A document that meets every condition. */
export interface Candidate {
  document: Document;
  profile: Profile;
}

type Filter = (document: Document) => Candidate | DropReason;

/** Checks the options, and gives the function that judges a document. `bm25` sees every text that is searched. */
export function documentFilter(options: SelectOptions, bm25?: Bm25): Filter {
  const checks = metadataChecks(options);
  const filterText = queryFilter(options, bm25);
  return (document) => checks.find(([, passes]) => !passes(document))?.[0] ?? filterText(document);
}

/** A missing field has a reason of its own, so that the summary shows a filter that could not apply. */
function metadataChecks({ years, mesh, pubTypes, skipPubTypes }: SelectOptions): [DropReason, DocumentTest][] {
  const checks: [DropReason, DocumentTest][] = [];
  if (years !== undefined) {
    const isInYears = inYears(String(years));
    expectOption(!!isInYears, `years are written ${YEAR_FORMS}, not "${years}"`);
    checks.push(["noDate", (document) => dateOf(document) !== undefined], ["years", isInYears]);
  }
  if (mesh) {
    checks.push(["noMesh", (document) => namesIn(document, "mesh").length > 0], ["mesh", hasAny("mesh", mesh)]);
  }
  if (pubTypes) checks.push(["pubType", hasAny("publicationTypes", pubTypes)]);
  if (skipPubTypes) {
    const isUnwanted = hasAny("publicationTypes", skipPubTypes);
    checks.push(["pubType", (document) => !isUnwanted(document)]);
  }
  return checks;
}

function hasAny(field: NameField, names: string[]): DocumentTest {
  expectOption(
    Array.isArray(names) && names.length > 0 && names.every((name) => typeof name === "string" && name.trim()),
    `${field === "mesh" ? "MeSH terms" : "publication types"} are given as a list of names, none of them empty`,
  );
  const tests = names.map((name) => hasName(field, name));
  return (document) => tests.some((test) => test(document));
}

function queriesOf({ query, preset }: SelectOptions): [DropReason, Query][] {
  const queries: [DropReason, Query][] = [];
  if (query !== undefined) {
    expectOption(typeof query === "string" && query.trim() !== "", "the query must be a string with a term in it");
    queries.push(["query", parseQuery(query)]);
  }
  if (preset !== undefined) {
    const choices = Object.keys(PRESETS);
    expectOption(choices.includes(preset), `unknown preset "${preset}": choose ${choices.join(" or ")}`);
    queries.push(["preset", parseQuery(PRESETS[preset])], ["clinicalTrial", parseQuery(`NOT (${CLINICAL_TRIAL})`)]);
  }
  return queries;
}

function queryFilter(options: SelectOptions, bm25?: Bm25): Filter {
  const queries = queriesOf(options);
  const sections = options.in && parseSectionTypes(options.in);
  const wanted = distinct(queries.flatMap(([, query]) => query.wanted));
  expectOption(!sections || queries.length > 0, "sections to search in need a query or a preset");
  expectOption(
    !bm25 || wanted.some((term) => "phrase" in term),
    "ranking by score needs a preset, or a query with words to find; otherwise sort by date",
  );
  if (queries.length === 0) return (document) => ({ document, profile: { words: 0, counts: [] } });

  const search = searcher(
    queries.flatMap(([, query]) => query.terms),
    sections,
  );
  return (document) => {
    const { words, count } = search(document);
    const found = wanted.map((term, number) => ({ term, number, count: count(term) })).filter(({ count }) => count);
    const profile: Profile = {
      words,
      counts: found.filter(({ term }) => "phrase" in term).map(({ number, count }) => [number, count]),
    };
    bm25?.see(profile);
    const [reason] = queries.find(([, { holds }]) => !holds((term) => count(term) > 0)) ?? [];
    if (reason) return sections && spansOfTypes(document, sections).length === 0 ? "noSections" : reason;
    const terms = found.map(({ term, count }) => ({ term: term.label, count }));
    return { document: { ...document, selection: { terms } }, profile };
  };
}

/** "IL-2 OR il2" is one term, to be reported and scored once. */
function distinct(terms: Term[]): Term[] {
  const seen = new Set<string>();
  return terms.filter((term) => {
    const key = "phrase" in term ? JSON.stringify([term.phrase, term.sections]) : term.label;
    return !seen.has(key) && seen.add(key);
  });
}
