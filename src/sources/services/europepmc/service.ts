import { LitmillError } from "../../../document/errors.js";
import { readJats } from "../../jats.js";
import { concurrently } from "../concurrently.js";
import { wholeArticle } from "../http/replies.js";
import { asServiceError } from "../http/service-error.js";
import { IdSet } from "../id-set.js";
import { isDoi, isPmcid, isPmid } from "../identifiers.js";
import { parseRecord } from "../parse-record.js";
import { isoDate } from "../period.js";
import { narrowed } from "../query.js";
import { type Connection, noRecord, type Outcome, type Service, shortfall } from "../service.js";
import { upgraded } from "../upgrade.js";
import { citationOf, keyOf, type Result } from "./result.js";
import { searchPage } from "./search.js";

const TITLE = "Europe PMC";
const PAGE_SIZES = { idlist: 1000, core: 100 };

function queryFor(id: string): string {
  if (isPmcid(id)) return `PMCID:${id}`;
  if (isDoi(id)) return `DOI:"${id}"`;
  const [source, ownId] = isPmid(id) ? ["MED", id] : id.split("/");
  return `EXT_ID:${ownId} AND SRC:${source}`;
}

export class EuropePmc implements Service {
  readonly batchSize = 20;
  readonly #connection: Connection;
  readonly #query: string;
  readonly #resultType: keyof typeof PAGE_SIZES;
  /** The results of the last page, which need no second request. */
  #page = new Map<string, Result>();

  /** `mostAreKnown`: few hits will need a download, so the search asks for ids alone. */
  constructor(connection: Connection, mostAreKnown: boolean) {
    const { query, period } = connection.settings;
    this.#connection = connection;
    this.#query = period ? narrowed(query, `FIRST_PDATE:[${isoDate(period.first)} TO ${isoDate(period.last)}]`) : query;
    this.#resultType = mostAreKnown ? "idlist" : "core";
  }

  async count(): Promise<number> {
    return (await searchPage(this.#connection, { query: this.#query, resultType: "idlist", size: 1 })).count;
  }

  async *search(): AsyncGenerator<string[]> {
    const { sort, onError } = this.#connection.settings;
    const request = {
      query: this.#query,
      resultType: this.#resultType,
      size: PAGE_SIZES[this.#resultType],
      sort: sort === "date" ? "FIRST_PDATE_D desc" : undefined,
    };
    const listed = new IdSet();
    let count: number | undefined;
    for (let cursor = "*"; ;) {
      const page = await searchPage(this.#connection, { ...request, cursor });
      count ??= page.count;
      if (this.#resultType === "core") this.#page = new Map(page.results.map((result) => [keyOf(result), result]));
      const ids = page.results.map(keyOf).filter((id) => listed.add(id));
      yield ids;
      // A page with nothing new also ends cursors that go round in a circle.
      if (ids.length === 0 || !page.cursor || page.cursor === cursor) break;
      cursor = page.cursor;
    }
    if (listed.size < count) onError(shortfall(TITLE, count, listed.size));
  }

  async load(ids: string[]): Promise<Map<string, Outcome>> {
    const results = await this.#results(ids);
    const outcomes = new Map<string, Outcome>();
    await concurrently(ids, async (id) => {
      const result = results.get(id);
      outcomes.set(id, result ? await this.#article(result) : noRecord(TITLE, id));
    });
    return outcomes;
  }

  async #results(ids: string[]): Promise<Map<string, Result>> {
    const { cache } = this.#connection;
    const found = new Map<string, Result>();
    for (const id of ids) {
      const result = this.#page.get(id) ?? (await cache.json<Result>({ kind: "europepmc", id, extension: "json" }));
      if (result) found.set(id, result);
    }
    const missing = ids.filter((id) => !found.has(id));
    if (missing.length === 0) return found;
    const query = missing.length === 1 ? queryFor(missing[0]) : missing.map((id) => `(${queryFor(id)})`).join(" OR ");
    const { results } = await searchPage(this.#connection, { query, resultType: "core", size: PAGE_SIZES.core });
    for (const id of missing) {
      const result = results.find((result) => [keyOf(result), result.pmcid, result.doi?.toLowerCase()].includes(id));
      if (!result) continue;
      found.set(id, result);
      await cache.keep({ kind: "europepmc", id, extension: "json" }, JSON.stringify(result));
    }
    return found;
  }

  async #article(result: Result): Promise<Outcome> {
    const citation = citationOf(result);
    const { pmcid = "", isOpenAccess } = result;
    // For any other article the service answers HTTP 500, which would be retried.
    if (isOpenAccess !== "Y" || !isPmcid(pmcid)) return citation;
    const article = await this.#fullText(pmcid);
    if (article instanceof LitmillError) return article;
    return article?.meta?.fullText ? { ...upgraded(citation, article), id: pmcid } : citation;
  }

  async #fullText(id: string): Promise<Outcome | undefined> {
    const { cache, http, settings } = this.#connection;
    const entry = { kind: "europepmc", id, extension: "xml" } as const;
    const kept = await cache.text(entry);
    const cached = kept === undefined ? undefined : await parseRecord(readJats, kept, TITLE, id);
    if (cached && !(cached instanceof LitmillError)) return cached;

    const xml = await http.text("europepmc", { path: `${id}/fullTextXML` }, wholeArticle).catch(asServiceError);
    if (xml instanceof LitmillError) {
      // These are the service's two ways of saying that it has no such text. Any other failure may pass.
      if (xml.status !== 404 && xml.status !== 500) throw xml;
      settings.onWarning(`${xml.message}; giving the abstract only`);
      return undefined;
    }
    const article = await parseRecord(readJats, xml, TITLE, id);
    if (!(article instanceof LitmillError)) await cache.keep(entry, xml);
    return article;
  }
}
