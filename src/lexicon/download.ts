import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { LitmillError } from "../document/errors.js";
import { writeError } from "../sinks/output-file.js";
import { HttpClient } from "../sources/services/http/client.js";
import { asServiceError } from "../sources/services/http/service-error.js";
import { type FetchOptions, httpSettingsOf } from "../sources/services/options.js";
import { buildLexicon, type BuildOptions } from "./build.js";
import { CATALOGUE, type Offer } from "./catalogue.js";
import { Lexicons } from "./lexicons.js";
import { installedPath, lexiconFiles, lexiconName } from "./locations.js";
import type { About } from "./schema.js";

const NOT_FOUND = 404;

export type DownloadOptions = Pick<BuildOptions, "onError" | "onWarning" | "signal"> &
  Pick<FetchOptions, "retries" | "timeout">;

export function offerNamed(name: string): Offer {
  if (Object.hasOwn(CATALOGUE, name)) return CATALOGUE[name];
  throw new LitmillError("BAD_OPTION", `unknown lexicon "${name}"; choose from ${Object.keys(CATALOGUE).join(", ")}`);
}

/** The lexicon that is being replaced is left out, since it may be damaged. */
function taxaWithGenes(replaced: string): string[] {
  const lexicons = new Lexicons(lexiconFiles().filter((path) => lexiconName(path) !== replaced));
  const taxa = lexicons.geneTaxa();
  lexicons.close();
  return taxa;
}

/** Returns where the file now lies. A year's MeSH comes out late in the year before, or early in its own. */
async function save(http: HttpClient, { service, path: pattern }: Offer, folder: string): Promise<string> {
  const year = new Date().getUTCFullYear();
  const paths = [...new Set([year + 1, year, year - 1].map((year) => pattern.replace("YEAR", String(year))))];
  for (;;) {
    const path = paths.shift()!;
    const saveAs = join(folder, basename(path));
    try {
      await http.bytes(service, { path, saveAs });
      return saveAs;
    } catch (error) {
      if (paths.length === 0 || asServiceError(error).status !== NOT_FOUND) throw error;
    }
  }
}

/** Builds and installs a lexicon of the catalogue from its current upstream file. */
export async function downloadLexicon(name: string, options: DownloadOptions): Promise<About> {
  const offer = offerNamed(name);
  const path = installedPath(name);
  const species = offer.allSpecies ? taxaWithGenes(name) : undefined;
  const settings = httpSettingsOf(options);
  // Beside the lexicons, since the temporary folder may be too small for gigabytes.
  const folder = await mkdir(dirname(path), { recursive: true })
    .then(() => mkdtemp(join(dirname(path), ".download-")))
    .catch((error) => Promise.reject(writeError(error, path)));
  let http: HttpClient | undefined;
  try {
    http = new HttpClient(settings, options.signal ?? new AbortController().signal);
    const file = await save(http, offer, folder);
    return await buildLexicon([file], path, { ...options, species, credit: offer.credit, licence: offer.licence });
  } finally {
    await http?.close();
    await rm(folder, { recursive: true, force: true });
  }
}
