import { LitmillError } from "../document/errors.js";
import type { DocumentSink } from "../stream/stage.js";
import { writeJsonl } from "./jsonl.js";
import { writeStandoff } from "./standoff.js";
import type { SinkOptions } from "./text-sink.js";

type SinkMaker = (options: SinkOptions) => DocumentSink;

/** Each takes the output's path, or none for stdout, and refuses at once what it cannot write to. */
const FORMATS: Record<string, (path?: string) => SinkMaker> = {
  jsonl(path) {
    if (path?.endsWith("/")) {
      throw new LitmillError("BAD_OPTION", "JSON Lines go to one file; for a folder of documents, add --to standoff", {
        file: path,
      });
    }
    return (options) => writeJsonl(path ?? process.stdout, options);
  },
  standoff(path) {
    if (path === undefined) throw new LitmillError("BAD_OPTION", "--to standoff needs --out FOLDER");
    return (options) => writeStandoff(path, options);
  },
};

export const OUTPUT_FORMATS = Object.keys(FORMATS);

export function chooseSink(format: string, path?: string): SinkMaker {
  const name = format.toLowerCase();
  if (Object.hasOwn(FORMATS, name)) return FORMATS[name](path === "-" ? undefined : path);
  throw new LitmillError("BAD_OPTION", `unknown output format "${format}"; choose from ${OUTPUT_FORMATS.join(", ")}`);
}
