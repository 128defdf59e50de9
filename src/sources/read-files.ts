import { type ErrorHandler, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { noteOrigin } from "../stream/origin.js";
import { detectFormat, showsFormat } from "./detect.js";
import { FORMATS, INPUT_FORMATS, type InputFormat } from "./formats.js";
import { peek } from "./input/bytes.js";
import { annotatedFile, isAnnotationFile, mayHaveAnnotationFiles, STANDOFF_ANNOTATIONS } from "./input/companions.js";
import { type InputFile, inputError, stemOf } from "./input/file.js";
import type { Share, SharedFile } from "./input/walk.js";
import { documentsOf, Unparsed } from "./records.js";

export interface FileHandlers {
  from?: InputFormat;
  /** Gives the records of the formats that have them as they are cut, for another thread to parse. */
  leavesUnparsed: boolean;
  onError: ErrorHandler;
  onSkip: (file: string) => void;
  onWarning: (message: string) => void;
}

interface Reading extends FileHandlers {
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

/** Asks, for each record or failure of a file, whether it belongs to this run's share. */
class Chooser {
  hasStopped = false;

  constructor(private readonly file: SharedFile) {}

  takes(): boolean {
    const answer = this.hasStopped ? "stop" : (this.file.choose?.() ?? "take");
    this.hasStopped = answer === "stop";
    return answer === "take";
  }
}

async function* readFile(file: InputFile, chooser: Chooser, reading: Reading): AsyncGenerator<Document | Unparsed> {
  const { from, leavesUnparsed, onError, onSkip, onWarning } = reading;
  const { head, bytes, close } = await peek(file.open(), showsFormat);
  try {
    const format = await chooseFormat(file, head, from);
    if (!format || isCopy(file, format, reading)) return onSkip(file.path);
    const reader = await FORMATS[format].load();
    const leftOut = new Set<string>();
    const context = {
      file: file.path,
      stem: stemOf(file),
      onError: (error: LitmillError) => void (chooser.takes() && onError(error)),
      onLeftOut: (what: string) => void leftOut.add(what),
    };
    if (typeof reader === "function") {
      for await (const document of reader({ ...file, open: () => bytes }, context)) {
        if (chooser.takes()) yield noteOrigin(document, { file: file.path });
        if (chooser.hasStopped) break;
      }
    } else {
      for await (const cut of reader.cut(bytes, context)) {
        const records = cut.filter(() => chooser.takes());
        if (leavesUnparsed) yield new Unparsed(format, reader, records);
        else for (const record of records) for (const document of documentsOf(reader, record, onError)) yield document;
        if (chooser.hasStopped) break;
      }
    }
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

/** Reads each file in the format that it has. One that fails is reported, and the rest go on. */
export async function* readFiles(files: Share, handlers: FileHandlers): AsyncGenerator<Document | Unparsed> {
  const reading: Reading = { ...handlers, corpora: new Map() };
  const named = new Set<string>();
  let lastFault: unknown;
  function onFault(error: unknown, file: string, chooser?: Chooser): void {
    // A cut archive fails both the entry that is being read and the walk.
    const fault = (error as Error | undefined)?.cause ?? error;
    if (fault !== lastFault && (chooser?.takes() ?? true)) reading.onError(inputError(error, { file }));
    lastFault = fault;
  }
  for await (const found of files(onFault)) {
    const chooser = new Chooser(found);
    try {
      const file = await fileToRead(found, named, reading);
      if (file) yield* readFile(file, chooser, reading);
    } catch (error) {
      onFault(error, found.path, chooser);
    }
  }
}
