import { join } from "node:path";
import { fileStemOf } from "../document/file-name.js";
import { syncPath } from "../stored-files.js";
import type { DocumentSink } from "../stream/stage.js";
import { type FolderFormat, folderSink } from "./folder-sink.js";
import { writeError } from "./output-file.js";
import { standoffAnnotations } from "./standoff-lines.js";
import type { SinkOptions } from "./text-sink.js";

const STANDOFF: FolderFormat = {
  extensions: ["a1", "a2"],
  annotations(document) {
    const { a1, a2 } = standoffAnnotations(document);
    return [a1, a2];
  },
};
const EXTENSIONS = [...STANDOFF.extensions, "txt"];

/** Makes the files of these documents, or their removal, outlast a power cut. */
export async function syncStandoff(folder: string, ids: string[]): Promise<void> {
  const files = ids.flatMap((id) => EXTENSIONS.map((extension) => join(folder, `${fileStemOf(id)}.${extension}`)));
  for (const path of [...files, folder]) {
    await syncPath(path).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ENOENT") throw writeError(error, path);
    });
  }
}

/**
 * Writes each document as `ID.txt`, `ID.a1` and `ID.a2` in a folder, with offsets in code points.
 * A deletion removes the files of its id. A different text replaces them only as a revision of an article.
 */
export function writeStandoff(folder: string, options: SinkOptions = {}): DocumentSink {
  return folderSink(folder, STANDOFF, options);
}
