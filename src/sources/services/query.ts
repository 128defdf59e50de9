import { LitmillError } from "../../document/errors.js";

/** Refuses a query that would not stay inside the brackets of `narrowed`. */
export function checkEnclosable(query: string): void {
  const outsideQuotes = query.replace(/"[^"]*"/g, "");
  let depth = 0;
  for (const [bracket] of outsideQuotes.matchAll(/[()]/g)) if ((depth += bracket === "(" ? 1 : -1) < 0) break;
  if (depth === 0 && !outsideQuotes.includes('"')) return;
  const fault = depth === 0 ? "quotation mark" : "bracket";
  throw new LitmillError("BAD_OPTION", `the query has an unmatched ${fault}, so it cannot be narrowed by date`);
}

/** The hits of `query` that also meet `condition`. Both services spell this alike. */
export function narrowed(query: string, condition: string): string {
  checkEnclosable(query);
  return `(${query}) AND ${condition}`;
}
