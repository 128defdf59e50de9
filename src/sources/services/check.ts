import { LitmillError } from "../../document/errors.js";
import type { Document } from "../../document/record.js";
import { connect } from "./connect.js";
import { countArticles, fetchArticles } from "./fetch.js";
import { efetch } from "./ncbi/eutils.js";
import { downloadFromBucket } from "./ncbi/pmc-bucket.js";
import { EntrezSearch } from "./ncbi/search.js";
import { type FetchOptions, settingsOf } from "./options.js";
import { checksumOf, listFiles } from "./pubmed-files.js";
import type { Connection } from "./service.js";

const QUERY = "phosphorylation";
/** An author manuscript, which PubMed, PMC, the bucket and Europe PMC all know. */
const KNOWN = { pmid: "20516115", pmcid: "PMC3040717", doi: "10.1158/0008-5472.CAN-09-4563" };

/** Resolves to whether the service did what litmill relies on. */
type Check = (options: FetchOptions) => Promise<boolean>;

const fetchAll = async (options: FetchOptions): Promise<Document[]> =>
  (await fetchArticles(options).toArray()) as Document[];

function connected(own: FetchOptions, check: (connection: Connection) => Promise<boolean>): Check {
  return async (options) => {
    const connection = await connect(settingsOf({ ...options, ...own }), options.signal);
    return check(connection).finally(() => connection.http.close());
  };
}

function searchChecks(source: "pubmed" | "pmc" | "europepmc"): Record<string, Check> {
  const search = { source, query: QUERY };
  return {
    [`${source}: search by date, and download`]: async (options) =>
      (await fetchAll({ ...options, ...search, sort: "date", limit: 2 })).length === 2,
    [`${source}: --since narrows a search`]: async (options) => {
      const recent = await countArticles({ ...options, ...search, since: "2015" });
      return recent > 0 && recent < (await countArticles({ ...options, ...search }));
    },
    [`${source}: look up a PMID, a PMCID and a DOI`]: async (options) => {
      for (const id of Object.values(KNOWN)) {
        const [document] = await fetchAll({ ...options, source, ids: [id] });
        if (document.meta?.pmid !== KNOWN.pmid) return false;
      }
      return true;
    },
  };
}

function splitChecks(db: "pubmed" | "pmc"): Record<string, Check> {
  return {
    [`${db}: split a search by the date of entry`]: connected(
      { query: QUERY },
      async (connection) => (await new EntrezSearch(connection, db).dateAxis()) !== undefined,
    ),
    [`${db}: split a search by ids`]: connected({ query: QUERY }, (connection) =>
      new EntrezSearch(connection, db).cutsByIds(),
    ),
  };
}

const CHECKS: Record<string, Check> = {
  ...searchChecks("pubmed"),
  ...splitChecks("pubmed"),
  ...searchChecks("pmc"),
  ...splitChecks("pmc"),
  "pmc: an article from the bucket": connected(
    { query: QUERY },
    async (connection) => (await downloadFromBucket(connection, KNOWN.pmcid)) !== undefined,
  ),
  "pmc: an article from efetch": connected(
    { query: QUERY },
    async (connection) => (await efetch(connection, "pmc", [KNOWN.pmcid.slice("PMC".length)])).length === 1,
  ),
  ...searchChecks("europepmc"),
  "europepmc: an open-access full text": async (options) => {
    const [document] = await fetchAll({ ...options, source: "europepmc", ids: ["PMC8270279"] });
    return document.meta?.fullText === true;
  },
  "pubmed-files: list the files, and read a checksum": connected({ source: "pubmed-files" }, async (connection) =>
    Boolean(await checksumOf(connection, (await listFiles(connection))[0])),
  ),
};

/** Tries each thing that litmill assumes of the services, with a few small requests. */
export async function* checkServices(
  options: Pick<FetchOptions, "email" | "retries" | "timeout" | "signal" | "onWarning">,
): AsyncGenerator<{ name: string; fault?: string }> {
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      yield { name, fault: (await check(options)) ? undefined : "the service answered, but not as litmill expects" };
    } catch (error) {
      if (!(error instanceof LitmillError) || error.code === "BAD_OPTION") throw error;
      yield { name, fault: error.message };
    }
  }
}
