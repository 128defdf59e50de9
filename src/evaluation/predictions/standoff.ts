import type { ErrorHandler } from "../../document/errors.js";
import { offsetsOf } from "../../document/offsets.js";
import { type Document, type Entity, RECORD_FORMAT } from "../../document/record.js";
import { type Input, inputError } from "../../sources/input/file.js";
import { type StandoffGroup, walkStandoff } from "../../sources/standoff-files.js";
import { parseStandoff } from "../../sources/standoff.js";

export interface PredictionContext {
  gold: ReadonlyMap<string, Document>;
  /** The task scores the entities themselves, so those taken from gold must not pass for predictions. */
  scoresMentions: boolean;
  onError: ErrorHandler;
  signal?: AbortSignal;
}

/** Reads standoff predictions, taking from gold the text and the given entities that their files leave out. */
export async function readStandoffPredictions(input: Input, context: PredictionContext): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const group of walkStandoff(input, context)) {
    try {
      documents.push(complete(group, context));
    } catch (error) {
      context.onError(inputError(error, { documentId: group.id }));
    }
  }
  return documents;
}

function complete(group: StandoffGroup, { gold, scoresMentions }: PredictionContext): Document {
  const reference = gold.get(group.id);
  // Without gold it is not scored, and only its id is reported.
  if (!reference) return { format: RECORD_FORMAT, id: group.id, text: "" };
  if (group.given !== undefined) return parseStandoff({ text: reference.text, ...group });

  const given = (reference.entities ?? []).filter(({ id, secondary }) => !secondary && /^T\S*$/.test(id));
  const document = parseStandoff({ text: reference.text, given: linesOf(given, reference.text), ...group });
  return scoresMentions ? { ...document, entities: document.entities?.filter(({ secondary }) => secondary) } : document;
}

function linesOf(entities: Entity[], text: string): string {
  const { toCodePoint } = offsetsOf(text);
  const offsets = (entity: Entity) =>
    (entity.fragments ?? [entity]).map(({ start, end }) => `${toCodePoint(start)} ${toCodePoint(end)}`).join(";");
  return entities.map((entity) => `${entity.id}\t${entity.type.replace(/\s/g, "_")} ${offsets(entity)}\n`).join("");
}
