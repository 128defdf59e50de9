import type { Comparison } from "../view/gold.js";
import { documentElement, PAGE_END, pageStart, scoresElement } from "../view/html.js";
import { pageDocumentOf } from "../view/page-document.js";
import type { FileFormat } from "./file-format.js";

/** One self-contained page that draws the documents with their annotations. */
export function report(comparison?: Comparison): FileFormat {
  const pageOf = comparison?.pageOf ?? pageDocumentOf;
  return () => ({
    head: pageStart("report") + (comparison ? scoresElement(comparison.scores) : ""),
    write: (document) => documentElement(pageOf(document)),
    tail: () => PAGE_END,
  });
}
