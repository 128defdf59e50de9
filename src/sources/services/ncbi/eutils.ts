import { cutXmlReply, gist, parseJsonReply, unexpectedReply } from "../http/replies.js";
import { ServiceError } from "../http/service-error.js";
import { isPmid } from "../identifiers.js";
import type { Connection } from "../service.js";

export type Database = "pubmed" | "pmc";

export const DATABASE_TITLES: Record<Database, string> = { pubmed: "PubMed", pmc: "PMC" };

const RECORD_SETS: Record<Database, [root: string, records: string[]]> = {
  pubmed: ["PubmedArticleSet", ["PubmedArticle", "PubmedBookArticle"]],
  pmc: ["pmc-articleset", ["article"]],
};

export interface Hits {
  count: number;
  /** Numbers, also in PMC. */
  ids: string[];
  /** The phrases and fields of the query that the service does not know. */
  unknown: string[];
}

interface SearchReply {
  esearchresult?: { count?: string; idlist?: string[]; ERROR?: string; errorlist?: Record<string, string[]> };
}

interface LinkReply {
  ERROR?: string;
  linksets?: { ids?: string[]; linksetdbs?: { linkname: string; links?: string[] }[] }[];
}

/** Always a POST: it has no limit on length, and keeps the key out of URLs and the logs of proxies. */
function call<T>(
  { settings, http }: Connection,
  path: string,
  fields: string[][],
  parse: (body: string) => T,
): Promise<T> {
  const form = new URLSearchParams([...fields, ["tool", "litmill"]] as [string, string][]);
  if (settings.email) form.set("email", settings.email);
  if (settings.apiKey) form.set("api_key", settings.apiKey);
  return http.text("eutils", { path, form }, parse);
}

export function esearch(
  connection: Connection,
  { db, term, start = 0, size, sort }: { db: Database; term: string; start?: number; size: number; sort?: string },
): Promise<Hits> {
  const fields = { db, term, retmode: "json", retstart: String(start), retmax: String(size), ...(sort && { sort }) };
  return call(connection, "esearch.fcgi", Object.entries(fields), (body) => {
    const { count = "", idlist = [], ERROR, errorlist = {} } = parseJsonReply<SearchReply>(body).esearchresult ?? {};
    if (ERROR !== undefined) throw new ServiceError(gist(body));
    // An id becomes a part of paths and forms.
    if (!/^\d+$/.test(count) || !Array.isArray(idlist) || !idlist.every(isPmid)) throw unexpectedReply(body);
    return { count: Number(count), ids: idlist.map(String), unknown: Object.values(errorlist).flat() };
  });
}

/** The XML of the records that came, which need not be those that were asked for. */
export function efetch(connection: Connection, db: Database, ids: string[]): Promise<string[]> {
  return call(connection, "efetch.fcgi", Object.entries({ db, id: ids.join(","), retmode: "xml" }), (body) => {
    const { records, errors } = cutXmlReply(body, ...RECORD_SETS[db]);
    // PMC writes an <error> for each id that it lacks. An <ERROR> is a failure of the service.
    if (errors.length > 0 && body.includes("<ERROR>"))
      throw new ServiceError(gist(body.slice(body.indexOf("<ERROR>"))));
    return records;
  });
}

/** The PMID of each PMCID that has one. */
export function pmidsOf(connection: Connection, pmcids: string[]): Promise<Map<string, string>> {
  const fields = Object.entries({ dbfrom: "pmc", db: "pubmed", linkname: "pmc_pubmed", retmode: "json" });
  // Joined by commas, the ids would share one set of links.
  for (const pmcid of pmcids) fields.push(["id", pmcid.slice("PMC".length)]);
  return call(connection, "elink.fcgi", fields, (body) => {
    const { linksets, ERROR } = parseJsonReply<LinkReply>(body);
    if (ERROR !== undefined || !Array.isArray(linksets)) throw unexpectedReply(body);
    const pmids = new Map<string, string>();
    for (const { ids = [], linksetdbs = [] } of linksets) {
      const pmid = String(linksetdbs.find(({ linkname }) => linkname === "pmc_pubmed")?.links?.[0]);
      if (isPmid(pmid)) pmids.set(`PMC${ids[0]}`, pmid);
    }
    return pmids;
  });
}
