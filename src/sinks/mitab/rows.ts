import { splitIdentifier } from "../../document/identifiers.js";
import { clauseInWords } from "../../document/phrasing.js";
import type { Document } from "../../document/record.js";
import type { Participant, Statement } from "../../document/statements.js";
import { qualifiersOf, statementsWithSentences } from "../evidence.js";
import type { FileFormat } from "../file-format.js";
import { type Interaction, interactionsOf } from "./interactions.js";
import { DATABASES, field, INTERACTOR_TYPES, TERMS } from "./vocabulary.js";

interface Row extends Interaction {
  statement: Statement;
  document: Document;
}

type Fields = (string | false | undefined)[];
type Column = [name: string, fields?: (row: Row) => Fields];

const UNKNOWN_TAXON = "-3";

/** The first identifies the molecule. Those of other databases name it too, but a second of one database is a rival. */
function identifiersOf({ ids, name }: Participant): { own: string[]; rivals: string[] } {
  const order = [...DATABASES.keys()];
  const known = ids
    .map((id) => splitIdentifier(id))
    .map(([prefix, accession]) => ({ prefix: prefix.toLowerCase(), accession }))
    .sort((a, b) => order.toReversed().indexOf(b.prefix) - order.toReversed().indexOf(a.prefix));
  const written = ({ prefix, accession }: (typeof known)[number]): string =>
    field(
      DATABASES.get(prefix) ?? (/^\w+$/.test(prefix) ? prefix : "unknown"),
      prefix === "chebi" ? accession.replace(/^(CHEBI:)?/i, "CHEBI:") : accession,
    );
  const own = known.filter((id) => known.find(({ prefix }) => prefix === id.prefix) === id);
  return {
    own: own.length > 0 ? own.map(written) : [field("unknown", name)],
    rivals: known.filter((id) => !own.includes(id)).map(written),
  };
}

/** The two columns that say something of each interactor. */
function both(name: string, fields?: (participant: Participant, side: number, row: Row) => Fields): Column[] {
  return ["A", "B"].map((letter, side) => [
    `${name} ${letter}`,
    fields && ((row) => fields(row.pair[side], side, row)),
  ]);
}

const COLUMNS: Column[] = [
  ...both("ID(s) interactor", (participant) => identifiersOf(participant).own.slice(0, 1)),
  ...both("Alt. ID(s) interactor", (participant) => identifiersOf(participant).own.slice(1)),
  ...both("Alias(es) interactor", ({ name }) => [field("unknown", name, "author assigned name")]),
  ["Interaction detection method(s)", () => [TERMS.textMining]],
  ["Publication 1st author(s)"],
  [
    "Publication Identifier(s)",
    ({ document: { meta = {} } }) =>
      Object.entries({ pubmed: meta.pmid, pmc: meta.pmcid, doi: meta.doi }).map(
        ([database, id]) => id && field(database, String(id)),
      ),
  ],
  ...both("Taxid interactor", ({ species }) => [field("taxid", species ?? UNKNOWN_TAXON)]),
  ["Interaction type(s)", ({ type }) => [type]],
  ["Source database(s)"],
  ["Interaction identifier(s)", ({ document, statement }) => [field("litmill", `${document.id}/${statement.id}`)]],
  ["Confidence value(s)", ({ statement: { score } }) => [score !== undefined && field("author-score", String(score))]],
  ["Expansion method(s)", ({ isExpanded }) => [isExpanded && TERMS.matrixExpansion]],
  ...both("Biological role(s) interactor", (_participant, side, { isReaction }) => [
    isReaction ? [TERMS.enzyme, TERMS.enzymeTarget][side] : TERMS.unspecifiedRole,
  ]),
  ...both("Experimental role(s) interactor", () => [TERMS.unspecifiedRole]),
  ...both("Type(s) interactor", ({ type }) => [
    INTERACTOR_TYPES.find(([name]) => name.test(type))?.[1] ?? TERMS.unknownParticipant,
  ]),
  ...both("Xref(s) interactor", (participant) => identifiersOf(participant).rivals),
  ["Interaction Xref(s)"],
  ...both("Annotation(s) interactor", ({ speciesAssumed }) => [
    speciesAssumed && field("caution", "the text leaves the species open"),
  ]),
  [
    "Interaction annotation(s)",
    ({ statement }) =>
      [clauseInWords(statement.clause), ...qualifiersOf(statement), statement.sentence?.text].map(
        (text) => text && field("comment", text),
      ),
  ],
  ["Host organism(s)"],
  ["Interaction parameter(s)"],
  ["Creation date"],
  ["Update date"],
  ...both("Checksum(s) interactor"),
  ["Interaction Checksum(s)"],
  ["Negative", ({ isNegative }) => [String(isNegative)]],
  ...both("Feature(s) interactor", ({ site }, _side, { isReaction }) => [
    site && !isReaction && field("binding-associated region", "?-?", site.name),
  ]),
  ...both("Stoichiometry(s) interactor"),
  ...both("Identification method participant"),
];

const lineOf = (row: Row): string =>
  `${COLUMNS.map(([, fields]) => fields?.(row).filter(Boolean).join("|") || "-").join("\t")}\n`;

/** PSI-MI TAB 2.7: a row for each pair of molecules and each sentence that says so. */
export const mitab: FileFormat = ({ lose }) => ({
  head: `#${COLUMNS.map(([name]) => name).join("\t")}\n`,
  write: (document) =>
    statementsWithSentences(document)
      .flatMap((statement) => interactionsOf(statement, lose).map((pair) => lineOf({ ...pair, statement, document })))
      .join(""),
});
