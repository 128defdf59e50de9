// Query in, annotated new papers out: each run adds what no earlier run has delivered to OUT/DATE.jsonl,
// or with --to sqlite, to the store OUT.
import { join } from "node:path";
import { parseArgs } from "node:util";
import {
  extract,
  type FetchOptions,
  ingest,
  LitmillError,
  type RecipeContext,
  select,
  type SelectOptions,
} from "litmill";

const USAGE = `usage: litmill run nightly QUERY (--out DIR | --to sqlite --out FILE) [--state DIR]
  [--source NAME] [--full-text] [--files WHICH] [--since DATE] [--limit N] [--cache DIR]
  [--select QUERY] [--preset NAME] [--skip-sections TYPES] [--model NAME]... [--workers N]`;

const text = { type: "string" } as const;
const OPTIONS = {
  ...{ to: text, out: text, state: text, source: text, files: text, since: text, limit: text, cache: text },
  ...{ select: text, preset: text, "skip-sections": text, workers: text },
  model: { type: "string", multiple: true },
  "full-text": { type: "boolean" },
  help: { type: "boolean" },
} as const;

const toNumber = (value?: string): number | undefined => (value === undefined ? undefined : Number(value));

/** The local date, as the scheduler sees it. Swedish writes it as ISO does. */
const today = (): string => new Date().toLocaleDateString("sv");

export default async function nightly(args: string[], context: RecipeContext): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const { to = "jsonl", out, files, since, cache } = values;
  const preset = values.preset as SelectOptions["preset"];
  if (values.help) return console.log(USAGE);
  if (out === undefined || positionals.length > 1 || (to !== "jsonl" && to !== "sqlite")) {
    throw new LitmillError("BAD_OPTION", USAGE);
  }
  await ingest({
    ...context,
    query: positionals[0],
    source: values.source as FetchOptions["source"],
    fullText: values["full-text"],
    limit: toNumber(values.limit),
    files,
    since,
    cache,
    state: values.state ?? (to === "sqlite" ? `${out}.state` : join(out, ".state")),
    stages: (options) => [
      select({ ...options, query: values.select, preset, skipSections: values["skip-sections"]?.split(",") }),
      extract({ ...context, ...options, models: values.model, workers: toNumber(values.workers) }),
    ],
    to,
    out: to === "sqlite" ? out : join(out, `${today()}.jsonl`),
  });
}
