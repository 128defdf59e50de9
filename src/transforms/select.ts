import type { Document } from "../document/record.js";
import { type DocumentTransform, mapStage } from "../stream/stage.js";
import { sectionSkipper } from "../text/sections.js";
import { Bm25 } from "./select/bm25.js";
import { type Candidate, documentFilter } from "./select/filter.js";
import { BestFirst, type Hold, NewestFirst, Sample } from "./select/holds.js";
import { HoldingStage } from "./select/holding-stage.js";
import { type DropReason, resolveOrder, type SelectOptions } from "./select/options.js";

export { DROP_REASONS, type DropReason, type SelectOptions } from "./select/options.js";

/**
 * Keeps the documents that meet every condition given, and notes in `selection` which terms they have.
 * They leave as they come, unless `sample`, `sort` or `top` makes them wait on disk for the end of the input.
 */
export function select(options: SelectOptions = {}): DocumentTransform {
  const { sort, top, sample, seed } = resolveOrder(options);
  const skip = sectionSkipper(options);
  const bm25 = new Bm25();
  const filter = documentFilter(options, sort === "score" ? bm25 : undefined);

  function admit(document: Document): Candidate | undefined {
    const verdict = filter(document);
    if (typeof verdict !== "string") return { ...verdict, document: skip(verdict.document) };
    options.onDrop?.(verdict, 1);
  }

  const holds: [DropReason, Hold][] = [];
  if (sample !== undefined) holds.push(["sample", new Sample(sample, seed)]);
  if (sort !== undefined) holds.push(["top", sort === "score" ? new BestFirst(top, bm25) : new NewestFirst(top)]);
  if (holds.length === 0) return mapStage((document) => admit(document)?.document, options);
  return new HoldingStage(admit, holds, options);
}
