import { parseJsonReply, unexpectedReply } from "../http/replies.js";
import type { Connection } from "../service.js";
import type { Result } from "./result.js";

/** Longer queries go by POST, since servers limit the length of a URL. */
const MAX_URL_QUERY = 3000;

export interface Page {
  count: number;
  results: Result[];
  cursor?: string;
}

export interface PageRequest {
  query: string;
  /** `idlist` is brief, and `core` has the abstract. */
  resultType: "idlist" | "core";
  size: number;
  cursor?: string;
  sort?: string;
}

interface Reply {
  hitCount?: number;
  nextCursorMark?: string;
  resultList?: { result?: Result[] };
}

/** An id becomes a part of queries and paths. */
const isResult = (result?: Result): boolean => /^[A-Z]+\/[\w.-]+$/.test(`${result?.source}/${result?.id}`);

export function searchPage(
  { http }: Connection,
  { query, resultType, size, cursor, sort }: PageRequest,
): Promise<Page> {
  const cursorMark = cursor ?? "*";
  const fields = { query, format: "json", resultType, pageSize: String(size), cursorMark, ...(sort && { sort }) };
  const form = new URLSearchParams(fields);
  const request =
    form.toString().length > MAX_URL_QUERY ? { path: "searchPOST", form } : { path: "search", query: fields };
  return http.text("europepmc", request, (body) => {
    const { hitCount, nextCursorMark, resultList } = parseJsonReply<Reply>(body);
    const results = resultList?.result ?? [];
    // An error comes with HTTP 200, and differs from no hits only in having no count.
    if (typeof hitCount !== "number" || !Array.isArray(results) || !results.every(isResult))
      throw unexpectedReply(body);
    return { count: hitCount, results, cursor: nextCursorMark };
  });
}
