import { failOnError, LitmillError } from "../document/errors.js";
import { idOfFileStem } from "../document/file-name.js";
import type { Document } from "../document/record.js";
import type { StageOptions } from "../stream/stage.js";
import { peek } from "./input/bytes.js";
import { STANDOFF_ANNOTATIONS, withExtension } from "./input/companions.js";
import { wholeText } from "./input/decode.js";
import { type Input, type InputFile, inputError, stemOf } from "./input/file.js";
import { walk } from "./input/walk.js";
import { parseStandoff, type Standoff } from "./standoff.js";

/** What there is of one document's files. A field is absent, not undefined, where its file is. */
export type StandoffGroup = Partial<Standoff> & { id: string };

const BYTE_ORDER_MARK = "\ufeff";
const EXTENSIONS = ["a1", "a2", "rel", "ann"];

async function annotationFiles(file: InputFile): Promise<(InputFile | undefined)[]> {
  const own = STANDOFF_ANNOTATIONS.exec(file.name)?.[1].toLowerCase();
  return Promise.all(EXTENSIONS.map(async (extension) => (extension === own ? file : withExtension(file, extension))));
}

export async function hasStandoffFiles(file: InputFile): Promise<boolean> {
  return (await annotationFiles(file)).some(Boolean);
}

async function readAnnotations(file: InputFile): Promise<StandoffGroup> {
  const [a1, a2, rel, ann] = await annotationFiles(file);
  if (a2 && rel) {
    throw new LitmillError(
      "BAD_DOCUMENT",
      "it has both an .a2 and a .rel file, whose ids clash; keep them in two folders",
    );
  }
  const annotations = a2 ?? rel;
  // An .ann file beside the others is brat's copy of them.
  const given = a1 ?? (annotations ? undefined : ann);
  return {
    id: idOfFileStem(stemOf(file)),
    ...(given && { given: await wholeText(given), givenFile: given.path }),
    ...(annotations && { annotations: await wholeText(annotations), annotationsFile: annotations.path }),
  };
}

/** Offsets that were made from the file as it is saved, as brat's are, count its byte order mark. */
async function withText(file: InputFile, annotations: StandoffGroup): Promise<Document> {
  const { head, bytes } = await peek(file.open(), ({ length }) => length >= Buffer.byteLength(BYTE_ORDER_MARK));
  const text = await wholeText({ ...file, open: () => bytes });
  try {
    return parseStandoff({ ...annotations, text });
  } catch (error) {
    if (head.indexOf(BYTE_ORDER_MARK) !== 0) throw error;
    return parseStandoff({ ...annotations, text: BYTE_ORDER_MARK + text });
  }
}

/** Reads a `.txt` file with the annotation files beside it. */
export async function* readStandoff(file: InputFile): AsyncGenerator<Document> {
  yield withText(file, await readAnnotations(file));
}

/** Reads a `.txt` file with its `.ann` file, whatever else lies beside it. */
export async function* readBrat(file: InputFile): AsyncGenerator<Document> {
  const ann = await withExtension(file, "ann");
  const given = ann && { given: await wholeText(ann), givenFile: ann.path };
  yield withText(file, { id: idOfFileStem(stemOf(file)), ...given });
}

/**
 * The unparsed files of each document that has an annotation file, with or without its text.
 * Predictions that lack the text are `parseStandoff({ text: gold.text, given: gold.given, ...predicted })`.
 */
export async function* walkStandoff(
  inputs: Input | Input[],
  { onError = failOnError, signal }: StageOptions = {},
): AsyncGenerator<StandoffGroup> {
  const report = (error: unknown, file: string): void => onError(inputError(error, { file }));
  const seen = new Set<string>();
  for await (const file of walk([inputs].flat(), report)) {
    signal?.throwIfAborted();
    const key = file.path.replace(/\.\w+(\.gz)?$/i, "");
    if (seen.has(key) || !(STANDOFF_ANNOTATIONS.test(file.name) || (file.named && (await hasStandoffFiles(file)))))
      continue;
    seen.add(key);
    let group: StandoffGroup;
    try {
      const text = await withExtension(file, "txt");
      group = { ...(await readAnnotations(file)), ...(text && { text: await wholeText(text) }) };
    } catch (error) {
      report(error, file.path);
      continue;
    }
    yield group;
  }
}
