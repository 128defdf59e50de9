import { compileQuery, hasDoi, hasWords, newestFirst } from "./query.js";

const REACH = 9999;
const PROLOGUE = '<?xml version="1.0" ?>\n<!DOCTYPE set PUBLIC "-//NLM//DTD//EN" "set.dtd">\n';

const uidOf = (db, article) => (db === "pmc" ? article.pmcid?.slice(3) : article.pmid);
const searchReply = (result) => JSON.stringify({ header: { type: "esearch", version: "0.3" }, esearchresult: result });

function entrezTerm(token, db, { fields, ignoresUnknownFields }, unknown) {
  const [, text, field] = /^(.*?)(?:\[(\w+)\])?$/s.exec(token);
  if (!field || field === "tiab") return hasWords(text);
  if (!fields[db].includes(field)) {
    unknown.push(field);
    return () => ignoresUnknownFields;
  }
  if (field === "doi") return hasDoi(text);
  const [first, last] = text.replaceAll("/", "-").split(":");
  if (field === "uid") return (article) => +uidOf(db, article) >= +first && +uidOf(db, article) <= +last;
  const isInside = (date) => date >= first && date <= last;
  return field === "dp" ? ({ published }) => published.some(isInside) : ({ added }) => isInside(added);
}

function esearch(params, world) {
  const db = params.get("db");
  const start = Number(params.get("retstart") ?? 0);
  if (start >= REACH) {
    // The line break is raw, as in the real reply.
    return searchReply({ ERROR: "Search Backend failed: Exception:@'retstart' cannot be larger than 9998." }).replace(
      "@",
      "\n",
    );
  }
  const unknown = [];
  const matches = compileQuery(params.get("term"), (token) => entrezTerm(token, db, world, unknown));
  const hits = world.articles.filter((article) => uidOf(db, article) && matches(article));
  if (params.get("sort") === "pub_date") hits.sort(newestFirst);
  else if (params.get("sort") !== "relevance") hits.reverse();
  const size = Math.min(Number(params.get("retmax") ?? 20), REACH - start, world.largestPage);
  const idlist = hits.slice(start, start + size).map((article) => uidOf(db, article));
  return searchReply({
    count: String(hits.length),
    retmax: String(idlist.length),
    retstart: String(start),
    idlist,
    ...(unknown.length > 0 && { errorlist: { phrasesnotfound: [], fieldsnotfound: unknown } }),
  });
}

function pmcRecord(id, article) {
  if (!article?.jats) return `<error id="${id}">The following PMCID is not available: ${id}</error>`;
  if (!article.closed) return article.jats;
  const comment = "<!--The publisher of this article does not allow downloading of the full text in XML form.-->";
  return article.jats.replace(/<\/front>.*/s, `</front>${comment}</article>`);
}

function efetch(params, { articles }) {
  // All history has expired.
  if (params.has("WebEnv")) return "<eFetchResult><ERROR>Unable to obtain query #1</ERROR></eFetchResult>";
  const db = params.get("db");
  const ids = new Set(params.getAll("id").flatMap((id) => id.split(",")));
  const found = new Map(
    articles.filter((article) => ids.has(uidOf(db, article))).map((article) => [uidOf(db, article), article]),
  );
  // Records come in the service's order, not in that of the request.
  if (db === "pubmed") {
    return `${PROLOGUE}<PubmedArticleSet>${[...found.values()].map(({ citation }) => citation).join("\n")}</PubmedArticleSet>`;
  }
  return `${PROLOGUE}<pmc-articleset>${[...ids].map((id) => pmcRecord(id, found.get(id))).join("")}</pmc-articleset>`;
}

function elink(params, { articles }) {
  const linksets = params.getAll("id").map((joined) => {
    const ids = joined.split(",");
    const links = articles.filter((article) => ids.includes(uidOf("pmc", article))).map(({ pmid }) => pmid);
    const linksetdbs = [{ dbto: "pubmed", linkname: "pmc_refs_pubmed", links: ["1"] }];
    if (links.length > 0) linksetdbs.push({ dbto: "pubmed", linkname: "pmc_pubmed", links });
    return { dbfrom: "pmc", ids, linksetdbs };
  });
  return JSON.stringify({ header: { type: "elink", version: "0.3" }, linksets });
}

export function eutils({ path, params }, world) {
  const key = params.get("api_key");
  if (key && key !== world.apiKey) {
    return { status: 400, body: JSON.stringify({ error: "API key invalid", "api-key": key, type: "invalid" }) };
  }
  return { "esearch.fcgi": esearch, "efetch.fcgi": efetch, "elink.fcgi": elink }[path]?.(params, world);
}
