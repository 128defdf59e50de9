import { LitmillError } from "../../document/errors.js";
import type { Document } from "../../document/record.js";
import type { Cache } from "./cache.js";
import type { HttpClient } from "./http/client.js";
import type { Settings } from "./options.js";

/** What the parts of one run share. */
export interface Connection {
  settings: Settings;
  http: HttpClient;
  cache: Cache;
}

/** An article, or why it cannot be had. */
export type Outcome = Document | LitmillError;

/** A searchable source. Its ids are PMIDs, PMCIDs, DOIs, and whatever else `search` gives. */
export interface Service {
  /** How many ids `load` takes at once. */
  batchSize: number;
  count(): Promise<number>;
  /** The ids of all hits, each once, page by page. It reports a shortfall after the last. */
  search(): AsyncIterable<string[]>;
  /** Has an outcome for each id, or throws for all. */
  load(ids: string[]): Promise<Map<string, Outcome>>;
}

export function noRecord(service: string, documentId: string): LitmillError {
  return new LitmillError("SHORTFALL", `${service} gave no record for this id`, { documentId });
}

export function shortfall(service: string, counted: number, listed: number): LitmillError {
  const [all, some, rest] = [counted, listed, counted - listed].map((count) => count.toLocaleString("en"));
  return new LitmillError("SHORTFALL", `shortfall of ${rest}: ${service} counts ${all} hits, but listed ${some}`);
}
