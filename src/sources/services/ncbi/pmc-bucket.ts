import { cutXmlReply, parseJsonReply, unexpectedReply, wholeArticle } from "../http/replies.js";
import type { Connection } from "../service.js";

/** What the bucket says about an article, beside its XML. */
export interface BucketFacts {
  license_code?: string | null;
  is_retracted?: boolean;
  xml_url?: string | null;
}

export interface RawArticle {
  xml: string;
  facts?: BucketFacts;
}

/** Few, since efetch has the article too. */
const MAX_RETRIES = 2;

async function latestVersion({ http }: Connection, pmcid: string): Promise<number | undefined> {
  // Without the dot, longer ids would match too.
  const query = { "list-type": "2", prefix: `${pmcid}.`, delimiter: "/" };
  const { records } = await http.text("pmcBucket", { path: "", query, maxRetries: MAX_RETRIES }, (body) =>
    cutXmlReply(body, "ListBucketResult", ["CommonPrefixes"]),
  );
  const versions = records.flatMap((xml) => new RegExp(`>${pmcid}\\.(\\d+)/<`).exec(xml)?.[1] ?? []).map(Number);
  return versions.length > 0 ? Math.max(...versions) : undefined;
}

/** The latest version of an article, checked against its checksum, if the bucket has it. */
export async function downloadFromBucket(connection: Connection, pmcid: string): Promise<RawArticle | undefined> {
  const version = await latestVersion(connection, pmcid);
  if (version === undefined) return undefined;
  const { http } = connection;
  const name = `${pmcid}.${version}`;
  const about = { path: `${name}/${name}.json`, maxRetries: MAX_RETRIES };
  const facts = await http.text("pmcBucket", about, (body) => {
    const facts = parseJsonReply<BucketFacts & { pmcid?: string }>(body);
    if (facts.pmcid !== pmcid) throw unexpectedReply(body);
    return facts;
  });
  const [, path, md5] = /^s3:\/\/[^/]+\/(PMC[\w.-]+\/[\w.-]+)(?:\?md5=(\w{32}))?$/.exec(facts.xml_url ?? "") ?? [];
  if (!path) return undefined;
  const xml = await http.text("pmcBucket", { path, md5, maxRetries: MAX_RETRIES }, wholeArticle);
  return { xml, facts };
}
