import { finished } from "node:stream/promises";
import type { LitmillError } from "../document/errors.js";
import { openOutputFile, writeError } from "../sinks/output-file.js";

const ERRORS_FORMAT = 1;

/** A line of an errors file. What is not known of the place is null. */
export interface Failure {
  format: number;
  file: string | null;
  line: number | null;
  document: string | null;
  code: string;
  cause: string;
}

export interface ErrorsFile {
  /** Throws once the file cannot be written, which ends the run. */
  add(failure: Failure): void;
  /** Gives the file its name. */
  keep(): Promise<void>;
  discard(): Promise<void>;
}

export function failureOf({ place, code, reason }: LitmillError): Failure {
  const { file = null, line = null, documentId = null } = place;
  return { format: ERRORS_FORMAT, file, line, document: documentId, code, cause: reason };
}

export async function openErrorsFile(path: string): Promise<ErrorsFile> {
  const fail = (error: unknown): never => {
    throw writeError(error, path);
  };
  const file = await openOutputFile(path).catch(fail);
  const { stream } = file;
  stream.on("error", () => {});
  async function discard(): Promise<void> {
    stream.destroy();
    await file.discard();
  }
  return {
    add(failure) {
      if (stream.errored) fail(stream.errored);
      stream.write(`${JSON.stringify(failure)}\n`);
    },
    keep: () =>
      finished(stream.end())
        .then(() => file.keep())
        .catch((error) => discard().then(() => fail(error))),
    discard,
  };
}
