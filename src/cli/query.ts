import { type Command, Option } from "commander";
import { writeError } from "../sinks/output-file.js";
import { findConcepts, overviewOf, suggestNames } from "../store/lookup.js";
import { type Database, readStore } from "../store/open.js";
import { RESULT_FORMATS } from "../store/output.js";
import {
  DEFAULT_EVIDENCE,
  DEFAULT_LIMIT,
  type Search,
  searchOf,
  type StoreQuery,
  typedNumber,
} from "../store/query-options.js";
import { type Stance, STANCES } from "../store/results.js";
import { findStatements } from "../store/search.js";
import { collect, commaList } from "./option-values.js";

interface Flags extends StoreQuery {
  entity?: string[];
  type?: string[];
  stance?: Stance[];
  to?: keyof typeof RESULT_FORMATS;
}

const EXAMPLES = `
Examples:
  litmill query results.db --entity STAT3 --type Phosphorylation
  litmill query results.db --entity gene:6774 --stance affirmed,negated     # contradictions
  litmill query results.db --added-since "$(date +%F)" --to tsv             # what last night brought`;

export function define(program: Command): void {
  const formats = new Option("--to <format>", "default: text on a terminal, else jsonl");
  program
    .command("query")
    .description("search a store for statements, merged across papers")
    .argument("<STORE>", "a file written with --to sqlite")
    .option("--entity <name>", "a name or identifier; repeat it for statements that have them all", collect)
    .option("--role <role>", "of the first entity: Theme (acted on), Cause…")
    .option("--type <types>", "of the event or relation, or of an event that it acts on", commaList)
    .option("--stance <stances>", `the statement has evidence of each: ${STANCES.join(", ")}`, commaList)
    .option("--since <date>", "only evidence published in or after YYYY[-MM[-DD]]")
    .option("--added-since <time>", "only evidence that is new in the store since YYYY-MM-DD[THH:MM]")
    .option("--sections <types>", "only evidence in these sections", commaList)
    .option("--min-score <score>", "only evidence with this score or more", typedNumber)
    .option("--limit <n>", `statements, or "all" (default: ${DEFAULT_LIMIT})`, typedNumber)
    .option("--evidence <n>", `sentences for each, or "all" (default: ${DEFAULT_EVIDENCE})`, typedNumber)
    .addOption(formats.choices(Object.keys(RESULT_FORMATS)))
    .addHelpText("after", EXAMPLES)
    .action(run);
}

/** Tells a misspelt name or type from a search that is merely too narrow. */
function whyNothing(database: Database, { entities, types, since }: Search): string {
  const unknown = entities.find((name) => findConcepts(database, name).length === 0);
  if (unknown !== undefined) {
    const similar = suggestNames(database, unknown.slice(0, Math.max(3, unknown.length - 1)));
    return `no statement names "${unknown}"${similar.length > 0 ? `; the store has ${similar.join(", ")}` : ""}`;
  }
  const known = overviewOf(database).types;
  if (known.length === 0) return "the store holds no statements; they come from extract --to sqlite";
  const hasType = types.some((type) => known.some((other) => other.toLowerCase() === type.toLowerCase()));
  if (types.length > 0 && !hasType) return `the store has only the types ${known.join(", ")}`;
  return `no statement matches${since ? "; --since goes by publication, and --added-since by arrival in the store" : ""}`;
}

function run(file: string, { entity, type, stance, to, ...query }: Flags): void {
  const search = searchOf({ ...query, entities: entity, types: type, stances: stance });
  const { statements, note } = readStore(file, (database) => {
    const found = findStatements(database, { ...search, limit: search.limit + 1 });
    const isCut = found.length > search.limit;
    return {
      statements: found.slice(0, search.limit),
      note: isCut ? "more statements match; raise --limit" : found.length === 0 && whyNothing(database, search),
    };
  });
  const say = (message: string): void => console.error(`litmill: ${message.replace(/\p{Cc}/gu, " ")}`);
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    say(writeError(error, "stdout").message);
    process.exitCode = 2;
  });
  process.stdout.write(RESULT_FORMATS[to ?? (process.stdout.isTTY ? "text" : "jsonl")](statements));
  if (note) say(note);
}
