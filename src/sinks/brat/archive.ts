import { buffer } from "node:stream/consumers";
import { pack } from "tar-stream";
import { LitmillError } from "../../document/errors.js";
import type { FileFormat } from "../file-format.js";
import { hasDatabaseId, stemFor } from "../folder-sink.js";
import { annFile, fitForBrat } from "./annotations.js";
import { Configuration } from "./configuration.js";

/** The two empty blocks that end a tar archive. */
const END_BYTES = 1024;

function tarOf(files: [name: string, content: string][]): Promise<Buffer> {
  const archive = pack();
  for (const [name, content] of files) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

/** The files of a brat folder as a tar archive. A revision comes later, and so wins when it is unpacked. */
export const bratArchive: FileFormat = ({ lose }) => {
  const configuration = new Configuration();
  const stems = new Set<string>();
  return {
    async write(document) {
      const stem = stemFor(document);
      if (stems.has(stem) && !hasDatabaseId(document)) {
        throw new LitmillError("BAD_DOCUMENT", "the archive has a document with this id; give this one another");
      }
      const fitted = fitForBrat(document, lose);
      const ann = annFile(fitted, lose);
      configuration.add(fitted);
      stems.add(stem);
      const entries = await tarOf([
        [`${stem}.ann`, ann],
        [`${stem}.txt`, document.text],
      ]);
      return entries.subarray(0, -END_BYTES);
    },
    tail: () => tarOf(configuration.files()),
  };
};
