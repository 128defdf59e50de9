import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { evidenceTable } from "../store/output.js";
import { overviewOf, storedDocument, suggestNames } from "../store/lookup.js";
import type { Database } from "../store/open.js";
import { type Search, searchOf, typedNumber } from "../store/query-options.js";
import type { Stance } from "../store/results.js";
import { findStatements } from "../store/search.js";
import { sha256 } from "../stored-files.js";
import type { About } from "./api.js";
import { documentElement, PAGE_END, pageStart } from "./html.js";
import { networkAround } from "./network.js";
import { pageDocumentOf } from "./page-document.js";

export interface Reply {
  status?: number;
  type: string;
  body: string;
}

type Route = (database: Database, parameters: URLSearchParams, file: string) => Reply;

const json = (value: unknown): Reply => ({ type: "application/json", body: JSON.stringify(value) });
const page = (body: string): Reply => ({ type: "text/html", body: body + PAGE_END });
export const refusal = (status: number, body: string): Reply => ({ status, type: "text/plain", body });

/** The parameters are named as the options of `litmill query`. A field that is left empty asks for nothing. */
function searchIn(parameters: URLSearchParams): Search {
  const all = (name: string): string[] => parameters.getAll(name).filter((value) => value.trim() !== "");
  const one = (name: string): string | undefined => all(name).at(0);
  const number = (name: string): number | undefined => all(name).map(typedNumber).at(0);
  return searchOf({
    ...{ entities: all("entity"), role: one("role"), types: all("type"), sections: all("sections") },
    ...{ stances: all("stance").flatMap((list) => list.split(",")) as Stance[], minScore: number("min-score") },
    ...{ since: one("since"), addedSince: one("added-since") },
    ...{ limit: number("limit"), offset: number("offset"), evidence: number("evidence") },
  });
}

export const ROUTES = new Map<string, Route>(
  Object.entries({
    "/": () => page(pageStart("search")),
    "/paper"(database, parameters) {
      const document = storedDocument(database, parameters.get("id") ?? "");
      if (!document) return refusal(404, "The store has no such document.");
      return page(pageStart("report") + documentElement(pageDocumentOf(document)));
    },
    "/about": (database, _parameters, file) =>
      json({ ...overviewOf(database), name: basename(file), key: sha256(realpathSync(file)) } satisfies About),
    "/names": (database, parameters) => json(suggestNames(database, parameters.get("beginning") ?? "")),
    "/statements": (database, parameters) =>
      json(findStatements(database, { ...searchIn(parameters), id: parameters.get("id") ?? undefined })),
    "/network": (database, parameters) => json(networkAround(database, searchIn(parameters))),
    "/table": (database, parameters) => ({
      type: "text/csv",
      body: evidenceTable(findStatements(database, searchIn(parameters)), "csv"),
    }),
  } satisfies Record<string, Route>),
);
