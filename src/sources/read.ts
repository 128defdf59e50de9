import type { Readable } from "node:stream";
import { type ErrorHandler, failOnError, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { type DocumentSource, sourceStage, type StageOptions } from "../stream/stage.js";
import { detectFormat, showsFormat } from "./detect.js";
import { FORMATS, INPUT_FORMATS, type InputFormat, parseInputFormat } from "./formats.js";
import { peek } from "./input/bytes.js";
import { annotatedFile, isAnnotationFile, mayHaveAnnotationFiles, STANDOFF_ANNOTATIONS } from "./input/companions.js";
import { type Input, type InputFile, inputError, stemOf } from "./input/file.js";
import { walk } from "./input/walk.js";

export interface ReadOptions extends StageOptions {
  /** The format of every input. Without it, each file's is told from its content or name. */
  from?: InputFormat;
  /** Told of each file in a folder or archive that is passed over: an image, a PDF, a README. */
  onSkip?: (file: string) => void;
  /** Told once for each file that holds something which records cannot. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

interface Reading {
  from?: InputFormat;
  onError: ErrorHandler;
  onSkip: (file: string) => void;
  onWarning: (message: string) => void;
  /** The files of exchange formats that have been read, by their paths less the format's extensions. */
  corpora: Map<string, { format: InputFormat; name: string }>;
}

const ABOUT_THE_FOLDER = /^(read_?me|licen[cs]e|copying)([._-]|$)/i;
/** Where a browser saves the frames and scripts of a page. */
const PART_OF_PAGE = /_files[/\\][^/\\]*$/;
const EXCHANGE_FORMATS: InputFormat[] = ["pubtator", "bioc-xml", "bioc-json", "pubannotation"];
const EXCHANGE_EXTENSIONS = /(\.(pubtator|bioc|pubannotation))?(\.(xml|json|txt))?(\.gz)?$/i;

async function chooseFormat(file: InputFile, head: Buffer, from?: InputFormat): Promise<InputFormat | undefined> {
  if (from && file.named) return from;
  const verdict = await detectFormat(file, head);
  if (!file.named && verdict.format !== "standoff" && ABOUT_THE_FOLDER.test(file.name)) return undefined;
  if (!file.named && verdict.format === "html" && PART_OF_PAGE.test(file.path)) return undefined;
  if (from) return verdict.format === from || FORMATS[from].names.test(file.name) ? from : undefined;
  if (verdict.format || !(file.named || verdict.broken)) return verdict.format;
  throw new LitmillError("BAD_INPUT", `the input is ${verdict.found}; --from takes ${INPUT_FORMATS.join(", ")}`);
}

/** Corpora come in several formats side by side, such as `Dev.BioC.XML` and `Dev.PubTator`, and count once. */
function isCopy({ path, name, named }: InputFile, format: InputFormat, { corpora, onWarning }: Reading): boolean {
  if (named || !EXCHANGE_FORMATS.includes(format)) return false;
  const corpus = path.replace(EXCHANGE_EXTENSIONS, "");
  const first = corpora.get(corpus) ?? { format, name };
  corpora.set(corpus, first);
  if (first.format !== format) onWarning(`${path}: skipped as a copy of ${first.name}; name it to read it`);
  return first.format !== format;
}

async function* readFile(file: InputFile, reading: Reading): AsyncGenerator<Document> {
  const { from, onError, onSkip, onWarning } = reading;
  const { head, bytes, close } = await peek(file.open(), showsFormat);
  try {
    const format = await chooseFormat(file, head, from);
    if (!format || isCopy(file, format, reading)) return onSkip(file.path);
    const reader = await FORMATS[format].load();
    const leftOut = new Set<string>();
    const onLeftOut = (what: string): void => void leftOut.add(what);
    yield* reader({ ...file, open: () => bytes }, { file: file.path, stem: stemOf(file), onError, onLeftOut });
    if (leftOut.size > 0) onWarning(`${file.path}: read without ${[...leftOut].join(", ")}`);
  } finally {
    await close();
  }
}

/** The file to read for this one: annotations are read with their text, and once however many name it. */
async function fileToRead(file: InputFile, named: Set<string>, { from }: Reading): Promise<InputFile | undefined> {
  const text = isAnnotationFile(file.name) ? await annotatedFile(file) : undefined;
  if (text && !file.named) return undefined;
  if (!text && STANDOFF_ANNOTATIONS.test(file.name) && ["standoff", "brat"].includes(from ?? "standoff")) {
    throw new LitmillError("BAD_DOCUMENT", `its text, ${stemOf(file)}.txt, is not beside it`);
  }
  const chosen = text ? { ...text, named: true } : file;
  if (!chosen.named || !mayHaveAnnotationFiles(chosen.name)) return chosen;
  if (named.has(chosen.path)) return undefined;
  named.add(chosen.path);
  return chosen;
}

async function* readInputs(inputs: Input[], reading: Reading): AsyncGenerator<Document> {
  const named = new Set<string>();
  let lastFault: unknown;
  function onFault(error: unknown, file: string): void {
    // A cut archive fails both the entry that is being read and the walk.
    const fault = (error as Error | undefined)?.cause ?? error;
    if (fault !== lastFault) reading.onError(inputError(error, { file }));
    lastFault = fault;
  }
  for await (const found of walk(inputs, onFault)) {
    try {
      const file = await fileToRead(found, named, reading);
      if (file) yield* readFile(file, reading);
    } catch (error) {
      onFault(error, found.path);
    }
  }
}

/** A source of the documents in files, folders, archives and streams, in the order given. `-` is stdin. */
export function read(inputs: Input | Input[], options: ReadOptions = {}): DocumentSource {
  const { onError = failOnError, onSkip = () => {}, onWarning = (message) => process.emitWarning(message) } = options;
  const from = options.from === undefined ? undefined : parseInputFormat(options.from);
  const list = [inputs].flat();

  // Once the stream is failing, what is thrown passes every reader's guard without another report.
  let failure: { error: unknown } | undefined;
  function report(error: LitmillError): void {
    try {
      if (!failure) onError(error);
    } catch (error) {
      failure = { error };
    }
    if (failure) throw failure.error;
  }

  const source = sourceStage(
    readInputs(list, { from, onError: report, onSkip, onWarning, corpora: new Map() }),
    options,
  );
  // The reader cannot be told to stop while it waits on a silent pipe, except by closing that pipe.
  const destroy = source._destroy.bind(source);
  source._destroy = (error, done) => {
    failure ??= { error };
    const streams: Readable[] = list.flatMap((input) =>
      input === "-" ? process.stdin : typeof input === "string" ? [] : input,
    );
    for (const stream of streams) stream.destroy();
    destroy(error, () => done(error));
  };
  return source;
}
