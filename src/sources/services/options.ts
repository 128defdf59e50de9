import { type ErrorHandler, failOnError, LitmillError } from "../../document/errors.js";
import type { StageOptions } from "../../stream/stage.js";
import { type Period, publicationPeriod } from "./period.js";

export const SOURCES = ["pmc", "pubmed", "europepmc", "pubmed-files"] as const;
export const ORDERS = ["relevance", "date"] as const;

const URL_VARIABLES = {
  eutils: ["LITMILL_EUTILS_URL", "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"],
  europepmc: ["LITMILL_EUROPEPMC_URL", "https://www.ebi.ac.uk/europepmc/webservices/rest/"],
  pmcBucket: ["LITMILL_PMC_BUCKET_URL", "https://pmc-oa-opendata.s3.amazonaws.com/"],
  pubmedFiles: ["LITMILL_PUBMED_FILES_URL", "https://ftp.ncbi.nlm.nih.gov/pubmed/"],
  ncbiFiles: ["LITMILL_NCBI_FILES_URL", "https://ftp.ncbi.nlm.nih.gov/"],
  chebiFiles: ["LITMILL_CHEBI_FILES_URL", "https://ftp.ebi.ac.uk/pub/databases/chebi/"],
  meshFiles: ["LITMILL_MESH_FILES_URL", "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/"],
};

export type ServiceName = keyof typeof URL_VARIABLES;
/** Where lexicons come from, and no article does. */
export type LexiconService = "ncbiFiles" | "chebiFiles" | "meshFiles";

/** Told of what the user should know, though nothing was lost. */
export type WarningHandler = (message: string) => void;

export interface FetchOptions extends StageOptions {
  /** In the query language of the source. */
  query?: string;
  /** PMIDs, PMCIDs and DOIs, in place of a query. */
  ids?: readonly string[];
  /** Default: `pmc`. */
  source?: (typeof SOURCES)[number];
  /** With `pubmed`: the whole article in place of the abstract, where PMC gives it. */
  fullText?: boolean;
  /** With `pubmed-files`: `baseline`, `updates`, or file numbers such as `1335`, `1335-1340` and `1335-`. Default: all. */
  files?: string;
  /** `date` is newest first. Default: the service's own order. */
  sort?: (typeof ORDERS)[number];
  limit?: number;
  /** The first and last publication date, as `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. */
  since?: string;
  until?: string;
  /** A folder that keeps every article as it was downloaded. */
  cache?: string;
  /** Default: the variable `NCBI_API_KEY`. */
  apiKey?: string;
  /** Lets NCBI write to you before it blocks you. Default: the variable `NCBI_EMAIL`. */
  email?: string;
  /** How often a failed request is repeated. Default: 4. */
  retries?: number;
  /** The seconds of silence after which a request has failed. Default: 60. */
  timeout?: number;
  /** Base URLs. Default: the `LITMILL_*_URL` variables, else the public services. */
  urls?: Partial<Record<Exclude<ServiceName, LexiconService>, string>>;
  onWarning?: WarningHandler;
  /** Told of each document given and each failure reported. */
  onRead?: (count: number) => void;
}

/** The options, checked and with their defaults. */
export interface Settings extends Pick<
  FetchOptions,
  "ids" | "files" | "sort" | "cache" | "apiKey" | "email" | "onRead"
> {
  /** Empty with `ids` and with `pubmed-files`. */
  query: string;
  source: (typeof SOURCES)[number];
  fullText: boolean;
  limit: number;
  period?: Period;
  retries: number;
  timeout: number;
  urls: Record<ServiceName, string>;
  onError: ErrorHandler;
  onWarning: WarningHandler;
}

function demand(holds: boolean, reason: string): void {
  if (!holds) throw new LitmillError("BAD_OPTION", reason);
}

function choice<T extends string>(option: string, value: string, choices: readonly T[]): T {
  const chosen = choices.find((choice) => choice === value.toLowerCase());
  demand(chosen !== undefined, `unknown ${option} "${value}"; choose from ${choices.join(", ")}`);
  return chosen!;
}

function baseUrl(name: ServiceName, urls?: Partial<Settings["urls"]>): string {
  const [variable, standard] = URL_VARIABLES[name];
  const url = urls?.[name] ?? (process.env[variable]?.trim() || standard);
  demand(/^https?:\/\//i.test(url) && URL.canParse(url), `${variable} must be an http or https address`);
  return url.endsWith("/") ? url : `${url}/`;
}

function checkSelection({ source, query, ids, files, sort, period, fullText }: Settings): void {
  if (source === "pubmed-files") {
    demand(!query && !ids, "--source pubmed-files takes no query or ids; filter its records with litmill select");
    return demand(!sort && !fullText, "--sort and --full-text do not apply to --source pubmed-files");
  }
  demand(files === undefined, "--files needs --source pubmed-files");
  demand(query !== "" || ids !== undefined, "give a query, or --ids FILE");
  if (!ids) return;
  demand(Array.isArray(ids), "ids must be a list");
  demand(!query, "give a query or --ids, not both");
  demand(!sort && !period, "--sort, --since and --until apply to a query, not to --ids");
}

export type HttpSettings = Pick<Settings, "retries" | "timeout" | "urls" | "apiKey">;

export function httpSettingsOf({ retries = 4, timeout = 60, urls }: FetchOptions): HttpSettings {
  demand(Number.isInteger(retries) && retries >= 0, "--retries must be a whole number from 0");
  demand(timeout > 0 && timeout <= 86_400, "--timeout must be a number of seconds, above 0 and up to a day");
  const names = Object.keys(URL_VARIABLES) as ServiceName[];
  const bases = Object.fromEntries(names.map((name) => [name, baseUrl(name, urls)])) as Settings["urls"];
  return { retries, timeout, urls: bases };
}

export function settingsOf(options: FetchOptions): Settings {
  const { limit = Infinity } = options;
  demand(limit === Infinity || (Number.isInteger(limit) && limit >= 1), "--limit must be a whole number from 1");
  const settings: Settings = {
    query: options.query?.trim() ?? "",
    ids: options.ids,
    source: choice("source", options.source ?? "pmc", SOURCES),
    fullText: options.fullText ?? false,
    files: options.files,
    sort: options.sort === undefined ? undefined : choice("order", options.sort, ORDERS),
    limit,
    period: publicationPeriod(options.since, options.until),
    cache: options.cache,
    apiKey: (options.apiKey ?? process.env.NCBI_API_KEY)?.trim() || undefined,
    email: (options.email ?? process.env.NCBI_EMAIL)?.trim() || undefined,
    ...httpSettingsOf(options),
    onError(error) {
      options.onRead?.(1);
      (options.onError ?? failOnError)(error);
    },
    onRead: options.onRead,
    onWarning: options.onWarning ?? ((message) => process.emitWarning(message)),
  };
  checkSelection(settings);
  return settings;
}
