import type { Readable } from "node:stream";
import { failOnError, type LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { type DocumentSource, sourceStage, type StageOptions } from "../stream/stage.js";
import { type InputFormat, parseInputFormat } from "./formats.js";
import type { Input } from "./input/file.js";
import { type Share, walk } from "./input/walk.js";
import { readFiles } from "./read-files.js";
import { Notice, Unparsed } from "./records.js";

export interface ReadOptions extends StageOptions {
  /** The format of every input. Without it, each file's is told from its content or name. */
  from?: InputFormat;
  /** Told of each file in a folder or archive that is passed over: an image, a PDF, a README. */
  onSkip?: (file: string) => void;
  /** Told once for each file that holds something which records cannot. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
  /** Counts what comes in: each document and deletion, and each record or file that is reported instead. */
  onRead?: (count: number) => void;
}

/** A source of the documents in files, folders, archives and streams, in the order given. `-` is stdin. */
export function read(inputs: Input | Input[], options: ReadOptions = {}): DocumentSource {
  return sourceOf([inputs].flat(), options, false);
}

export function readShare(share: Share, options: ReadOptions): DocumentSource {
  return sourceOf(share, options, false);
}

/**
 * Like `read`, for a worker stage that parses. It gives records `Unparsed` where their format allows, and does not
 * count those. Its errors and warnings go downstream as `Notice`s, to be told in their place among the parser's.
 */
export function readUnparsed(inputs: Input[] | Share, options: ReadOptions): Readable {
  const { onError = failOnError, onWarning = emitWarning } = options;
  const source: Readable = sourceOf(
    inputs,
    {
      ...options,
      onError: (error) => source.push(new Notice(() => onError(error))),
      onWarning: (message) => source.push(new Notice(() => onWarning(message))),
    },
    true,
  );
  return source;
}

const emitWarning = (message: string): void => process.emitWarning(message);

function streamsOf(inputs: Input[] | Share): Readable[] {
  if (!Array.isArray(inputs)) return inputs.readsStdin ? [process.stdin] : [];
  return inputs.flatMap((input) => (input === "-" ? process.stdin : typeof input === "string" ? [] : input));
}

function sourceOf(inputs: Input[] | Share, options: ReadOptions, leavesUnparsed: boolean): DocumentSource {
  const { onError = failOnError, onSkip = () => {}, onWarning = emitWarning, onRead } = options;
  const from = options.from === undefined ? undefined : parseInputFormat(options.from);
  const files: Share = Array.isArray(inputs) ? (onFault) => walk(inputs, onFault) : inputs;

  // Once the stream is failing, what is thrown passes every reader's guard without another report.
  let failure: { error: unknown } | undefined;
  function report(error: LitmillError): void {
    if (failure) throw failure.error;
    try {
      onRead?.(1);
      onError(error);
    } catch (error) {
      failure = { error };
      throw error;
    }
  }

  async function* counted(): AsyncGenerator<Document | Unparsed> {
    for await (const item of readFiles(files, { from, leavesUnparsed, onError: report, onSkip, onWarning })) {
      if (!(item instanceof Unparsed)) onRead?.(1);
      yield item;
    }
  }

  const source = sourceStage(counted() as AsyncIterable<Document>, options);
  // The reader cannot be told to stop while it waits on a silent pipe, except by closing that pipe.
  const destroy = source._destroy.bind(source);
  source._destroy = (error, done) => {
    failure ??= { error };
    for (const stream of streamsOf(inputs)) stream.destroy();
    destroy(error, () => done(error));
  };
  return source;
}
