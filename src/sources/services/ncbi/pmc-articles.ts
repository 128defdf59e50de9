import { LitmillError } from "../../../document/errors.js";
import type { Document } from "../../../document/record.js";
import { readJats } from "../../jats.js";
import { concurrently } from "../concurrently.js";
import { asServiceError } from "../http/service-error.js";
import { idOfOutcome, parseRecord } from "../parse-record.js";
import type { Connection, Outcome } from "../service.js";
import { efetch } from "./eutils.js";
import { type BucketFacts, downloadFromBucket, type RawArticle } from "./pmc-bucket.js";

const FAILURES_TO_GIVE_UP = 3;

function withFacts(article: Document, pmcid: string, facts?: BucketFacts): Document {
  const licence = article.meta?.licence ?? facts?.license_code;
  const retracted = article.meta?.retracted || facts?.is_retracted === true;
  return { ...article, id: pmcid, meta: { ...article.meta, pmcid, ...(licence && { licence }), retracted } };
}

/** Gets articles from the cache, else from the bucket, which also knows of retractions, else from efetch. */
export class PmcArticles {
  readonly #connection: Connection;
  #bucketFailures = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** An article that PMC does not have is left out. */
  async load(pmcids: string[]): Promise<Map<string, Outcome>> {
    const found = new Map<string, Outcome>();
    await concurrently(pmcids, async (pmcid) => {
      const article = (await this.#fromCache(pmcid)) ?? (await this.#fromBucket(pmcid));
      if (article) found.set(pmcid, article);
    });
    const missing = pmcids.filter((pmcid) => !found.has(pmcid));
    const numbers = missing.map((pmcid) => pmcid.slice("PMC".length));
    for (const xml of numbers.length > 0 ? await efetch(this.#connection, "pmc", numbers) : []) {
      const article = await parseRecord(readJats, xml, "PMC");
      const pmcid = idOfOutcome(article);
      if (pmcid !== undefined && missing.includes(pmcid)) found.set(pmcid, await this.#accept(pmcid, article, { xml }));
    }
    return found;
  }

  async #fromCache(id: string): Promise<Document | undefined> {
    const { cache } = this.#connection;
    const facts = await cache.json<BucketFacts>({ kind: "pmc", id, extension: "json" });
    const xml = facts && (await cache.text({ kind: "pmc", id, extension: "xml" }));
    const article = xml ? await parseRecord(readJats, xml, "PMC", id) : undefined;
    return !article || article instanceof LitmillError ? undefined : withFacts(article, id, facts);
  }

  async #fromBucket(pmcid: string): Promise<Outcome | undefined> {
    if (this.#bucketFailures >= FAILURES_TO_GIVE_UP) return undefined;
    const raw = await downloadFromBucket(this.#connection, pmcid).catch(asServiceError);
    if (!(raw instanceof LitmillError)) {
      this.#bucketFailures = 0;
      return raw && this.#accept(pmcid, await parseRecord(readJats, raw.xml, "PMC", pmcid), raw);
    }
    if (++this.#bucketFailures <= FAILURES_TO_GIVE_UP) {
      const which = this.#bucketFailures === FAILURES_TO_GIVE_UP ? "all further articles" : pmcid;
      this.#connection.settings.onWarning(`${raw.message}; asking efetch for ${which}`);
    }
    return undefined;
  }

  async #accept(id: string, article: Outcome, raw: RawArticle): Promise<Outcome> {
    const { cache } = this.#connection;
    if (article instanceof LitmillError) return article;
    await cache.keep({ kind: "pmc", id, extension: "xml" }, raw.xml);
    await cache.keep({ kind: "pmc", id, extension: "json" }, JSON.stringify(raw.facts ?? {}));
    return withFacts(article, id, raw.facts);
  }
}
