// The public API. Whatever is exported here keeps working in every later release.

export { type ErrorCode, type ErrorHandler, LitmillError, type Place } from "./document/errors.js";
export type {
  Argument,
  Attribute,
  ConceptRelation,
  Document,
  Entity,
  Event,
  Metadata,
  Relation,
  Section,
  Selection,
  Span,
  Trigger,
} from "./document/record.js";
export type { DocumentSink, DocumentSource, DocumentTransform, StageOptions } from "./stream/stage.js";

// Sources
export type { InputFormat } from "./sources/formats.js";
export type { Input } from "./sources/input/file.js";
export { read, type ReadOptions } from "./sources/read.js";
export { countArticles, fetchArticles } from "./sources/services/fetch.js";
export type { FetchOptions } from "./sources/services/options.js";

// Transforms
export { curate, type CurateOptions } from "./transforms/curate.js";
export { extract, type ExtractOptions } from "./transforms/extract.js";
export { normalize, type NormalizeOptions } from "./transforms/normalize.js";
export { segment } from "./transforms/segment.js";
export { type DropReason, select, type SelectOptions } from "./transforms/select.js";
export { windows } from "./transforms/windows.js";

// Sinks
export { type OutputFormat, write, type WriteOptions } from "./sinks/formats.js";
export { writeJsonl } from "./sinks/jsonl.js";
export { writeSqlite } from "./sinks/sqlite.js";
export { writeStandoff } from "./sinks/standoff.js";
export type { SinkOptions } from "./sinks/text-sink.js";

// Stores
export type { StoreQuery } from "./store/query-options.js";
export type { Evidence, MergedStatement } from "./store/results.js";
export { queryStore } from "./store/search.js";

// Scheduled runs
export { ingest, type IngestOptions } from "./schedule/ingest.js";
export type { Recipe, RecipeContext, StageRecipe } from "./schedule/recipe.js";

// Training and scoring
export { type Comparison, evaluate, type EvaluateOptions, type Evaluation } from "./evaluation/evaluate.js";
export { type Score, scoreDocuments, type ScoreOptions, type Scores } from "./evaluation/score.js";
export type { ModelCard } from "./model/storage/model-folder.js";
export type { TrainOptions, TrainProgress } from "./training/options.js";
export { train } from "./training/train.js";
