import { compileQuery, hasDoi, hasWords, newestFirst } from "./query.js";

function term(token) {
  const [, field, value] = /^(?:([A-Z_]+):)?(.*)$/s.exec(token);
  if (field === "SRC") return ({ source = "MED" }) => source === value;
  if (field === "EXT_ID") return ({ pmid, id = pmid }) => id === value;
  if (field === "PMCID") return ({ pmcid }) => pmcid === value;
  if (field === "DOI") return hasDoi(value);
  if (field !== "FIRST_PDATE") return hasWords(value);
  const [first, last] = value.slice(1, -1).split(" TO ");
  return ({ published: [date] }) => date >= first && date <= last;
}

function resultOf({ pmid, id = pmid, source = "MED", pmcid, doi, title, published, jats, closed }, resultType) {
  if (resultType === "idlist") return { id, source, pmid, pmcid };
  const isOpenAccess = jats && !closed ? "Y" : "N";
  const core = { abstractText: "<h4>Aim</h4>To test <i>Akt</i>.", ...(isOpenAccess === "Y" && { license: "cc by" }) };
  const lite = { doi: doi?.toLowerCase(), title, isOpenAccess, firstPublicationDate: published[0] };
  return { id, source, pmid, pmcid, ...lite, ...(resultType === "core" && core) };
}

/** Real cursors hold "+" and "=", which a client has to encode. */
const cursorAt = (start) => `AoI+${start}==`;

function search(params, { articles }) {
  const [cursor, size] = [params.get("cursorMark") ?? "*", Number(params.get("pageSize") ?? 25)];
  const start = cursor === "*" ? 0 : Number(/^AoI\+(\d+)==$/.exec(cursor)?.[1]);
  if (Number.isNaN(start)) return JSON.stringify({ version: "6.9" });
  if (size > 1000) return JSON.stringify({ errCode: 404, errMsg: "Invalid page size provided." });
  const hits = articles.filter(compileQuery(params.get("query"), term));
  if (params.get("sort") === "FIRST_PDATE_D desc") hits.sort(newestFirst);
  return JSON.stringify({
    version: "6.9",
    hitCount: hits.length,
    nextCursorMark: start + size < hits.length ? cursorAt(start + size) : undefined,
    resultList: { result: hits.slice(start, start + size).map((hit) => resultOf(hit, params.get("resultType"))) },
  });
}

export function europepmc({ path, params, method }, world) {
  if (path === (method === "POST" ? "searchPOST" : "search")) return search(params, world);
  const article = world.articles.find(({ pmcid }) => path === `${pmcid}/fullTextXML`);
  return article?.jats && !article.closed ? article.jats : { status: 500, body: "" };
}
