import { LitmillError } from "../../../document/errors.js";
import { readPubmed } from "../../pubmed.js";
import { isDoi, isPmcid, isPmid } from "../identifiers.js";
import { idOfOutcome, parseRecord } from "../parse-record.js";
import { type Connection, noRecord, type Outcome } from "../service.js";
import { efetch, esearch, pmidsOf } from "./eutils.js";

const DOIS_PER_SEARCH = 50;

async function loadByPmid(connection: Connection, pmids: string[]): Promise<Map<string, Outcome>> {
  const { cache } = connection;
  const found = new Map<string, Outcome>();
  for (const id of pmids) {
    const xml = await cache.text({ kind: "pubmed", id, extension: "xml" });
    const cached = xml === undefined ? undefined : await parseRecord(readPubmed, xml, "PubMed");
    if (cached && !(cached instanceof LitmillError)) found.set(id, cached);
  }
  const missing = new Set(pmids.filter((id) => !found.has(id)));
  for (const xml of missing.size > 0 ? await efetch(connection, "pubmed", [...missing]) : []) {
    const outcome = await parseRecord(readPubmed, xml, "PubMed");
    const id = idOfOutcome(outcome);
    if (id === undefined || !missing.has(id)) continue;
    found.set(id, outcome);
    if (!(outcome instanceof LitmillError)) await cache.keep({ kind: "pubmed", id, extension: "xml" }, xml);
  }
  return found;
}

/** PubMed answers a DOI that it does not know with look-alikes, so each record has to show the DOI itself. */
async function loadByDoi(connection: Connection, dois: string[]): Promise<Map<string, Outcome>> {
  const { cache } = connection;
  const pmids = new Set<string>();
  const unknown: string[] = [];
  for (const id of dois) {
    const pmid = await cache.text({ kind: "doi", id, extension: "pmid" });
    if (pmid && isPmid(pmid)) pmids.add(pmid);
    else unknown.push(id);
  }
  while (unknown.length > 0) {
    const part = unknown.splice(0, DOIS_PER_SEARCH);
    const term = part.map((doi) => `"${doi}"[doi]`).join(" OR ");
    for (const pmid of (await esearch(connection, { db: "pubmed", term, size: 4 * part.length })).ids) pmids.add(pmid);
  }
  const found = new Map<string, Outcome>();
  for (const [pmid, outcome] of await loadByPmid(connection, [...pmids])) {
    const id = outcome instanceof LitmillError ? undefined : outcome.meta?.doi?.toLowerCase();
    if (id === undefined || !dois.includes(id) || found.has(id)) continue;
    found.set(id, outcome);
    await cache.keep({ kind: "doi", id, extension: "pmid" }, pmid);
  }
  return found;
}

async function linkedPmids(connection: Connection, pmcids: string[]): Promise<Map<string, string>> {
  const { cache } = connection;
  const linked = new Map<string, string>();
  for (const id of pmcids) {
    const pmid = await cache.text({ kind: "pmc", id, extension: "pmid" });
    if (pmid && isPmid(pmid)) linked.set(id, pmid);
  }
  const unknown = pmcids.filter((id) => !linked.has(id));
  for (const [id, pmid] of unknown.length > 0 ? await pmidsOf(connection, unknown) : []) {
    linked.set(id, pmid);
    await cache.keep({ kind: "pmc", id, extension: "pmid" }, pmid);
  }
  return linked;
}

/** The abstract for each PMID, PMCID and DOI. */
export async function loadAbstracts(connection: Connection, ids: string[]): Promise<Map<string, Outcome>> {
  const linked = await linkedPmids(connection, ids.filter(isPmcid));
  const byPmid = await loadByPmid(connection, [...ids.filter(isPmid), ...linked.values()]);
  const byDoi = await loadByDoi(connection, ids.filter(isDoi));
  return new Map(ids.map((id) => [id, byPmid.get(linked.get(id) ?? id) ?? byDoi.get(id) ?? noRecord("PubMed", id)]));
}
