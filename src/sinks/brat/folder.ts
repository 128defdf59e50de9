import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { DocumentSink } from "../../stream/stage.js";
import { folderSink, readIfThere, replaceFile } from "../folder-sink.js";
import { lossReport } from "../losses.js";
import type { SinkOptions } from "../text-sink.js";
import { annFile, fitForBrat } from "./annotations.js";
import { Configuration, OWN_MARK } from "./configuration.js";

/** Writes each document as `ID.txt` and `ID.ann`, and a configuration for all that the folder then holds. */
export function writeBrat(folder: string, options: SinkOptions): DocumentSink {
  const { onWarning = (message) => process.emitWarning(message), signal } = options;
  const { lose, warn } = lossReport("brat", options);
  const configuration = new Configuration();

  async function open(): Promise<void> {
    const earlier = (await readdir(folder)).filter((name) => name.endsWith(".ann")).map((name) => join(folder, name));
    const { read } = await import("../../sources/read.js");
    // A faulty file of an earlier run or of a curator is no fault of this run.
    for await (const document of read(earlier, { from: "brat", onError: () => {}, signal })) {
      configuration.add(fitForBrat(document, () => {}));
    }
  }

  async function close(): Promise<void> {
    for (const [name, content] of configuration.files()) {
      const path = join(folder, name);
      const existing = await readIfThere(path);
      if (!existing || existing.includes(OWN_MARK)) await replaceFile(path, content);
      else onWarning(`${path} is not litmill's, and stays as it is; brat shows only the types that it declares`);
    }
    warn();
  }

  return folderSink(
    folder,
    {
      extensions: ["ann"],
      annotations(document) {
        const fitted = fitForBrat(document, lose);
        const ann = annFile(fitted, lose);
        configuration.add(fitted);
        return [ann];
      },
      open,
      close,
    },
    options,
  );
}
