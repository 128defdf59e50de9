import { type ErrorHandler, LitmillError } from "../document/errors.js";
import { peek } from "../sources/input/bytes.js";
import { type InputFile, inputError } from "../sources/input/file.js";
import { walk } from "../sources/input/walk.js";
import { replaceFile } from "../stored-files.js";
import { Collection } from "./collection.js";
import { isMeshXml, readMeshXml } from "./readers/mesh.js";
import { isGeneTable, readGeneTable } from "./readers/ncbi-gene.js";
import { isObo, readObo } from "./readers/obo.js";
import type { Reading, ReadingOptions } from "./readers/reader.js";
import { findHeader } from "./readers/rows.js";
import { readTable, tableLayout } from "./readers/table.js";
import { dumpKind, TaxonomyDump } from "./readers/taxonomy.js";
import type { About } from "./schema.js";

const START_BYTES = 32 * 1024;
const KNOWN_FORMATS =
  "gene_info, gene2refseq, gene2pubmed, the taxonomy dump, OBO, MeSH XML, or a table with the columns id and name " +
  "(if it has no header, give --columns)";

export interface BuildOptions extends ReadingOptions, Pick<About, "credit" | "licence"> {
  /** Told of each bad row, while the rest go on. A file that cannot be read stops the build. */
  onError: ErrorHandler;
  onWarning: (message: string) => void;
  signal?: AbortSignal;
}

async function* untilAborted(chunks: AsyncIterable<Buffer>, signal?: AbortSignal): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    yield chunk;
  }
}

/** Reads the file if its content is of a known format, and tells whether it was. */
async function readSource(given: InputFile, reading: Reading, taxonomy: TaxonomyDump): Promise<boolean> {
  const { head, bytes, close } = await peek(given.open(), ({ length }) => length >= START_BYTES);
  try {
    const file = { ...given, open: () => untilAborted(bytes, reading.signal) };
    const start = new TextDecoder().decode(head.subarray(0, START_BYTES));
    if (start.includes("\0") && given.named) {
      throw new LitmillError("BAD_INPUT", "it is not UTF-8 text; unpack it, or save it as UTF-8");
    }
    const dump = dumpKind(start);
    if (dump === "other") return false;
    if (dump) await taxonomy.read(file, dump, reading);
    else if (isMeshXml(start)) await readMeshXml(file, reading);
    else if (isObo(start)) await readObo(file, reading);
    else {
      const genes = findHeader(start, isGeneTable);
      // Among the files of a folder, a licence would pass for a table without a header.
      const layout = genes ?? tableLayout(start, given.named ? reading : { ...reading, columns: undefined });
      if (!layout) return false;
      await (genes ? readGeneTable : readTable)(file, layout, reading);
    }
    return true;
  } finally {
    await close();
  }
}

async function readSources(inputs: string[], reading: Reading): Promise<string[]> {
  const taxonomy = new TaxonomyDump();
  const sources: string[] = [];
  const fail = (error: unknown, file: string): never => {
    throw inputError(error, { file });
  };
  for await (const file of walk(inputs, fail)) {
    if (await readSource(file, reading, taxonomy).catch((error) => fail(error, file.path))) sources.push(file.name);
    else if (file.named) fail(new LitmillError("BAD_INPUT", `expected ${KNOWN_FORMATS}`), file.path);
  }
  if (sources.length === 0) fail(new LitmillError("BAD_INPUT", `no file is ${KNOWN_FORMATS}`), inputs.join(", "));
  try {
    taxonomy.addTo(reading.collection);
  } catch (error) {
    fail(error, inputs.join(", "));
  }
  return sources;
}

/** Makes a lexicon of files, folders and archives. What `path` held stays until the new one is whole. */
export async function buildLexicon(inputs: string[], path: string, options: BuildOptions): Promise<About> {
  const { credit, licence, onWarning } = options;
  const collection = new Collection();
  const sources = await readSources(inputs, { ...options, collection });
  const { about, bytes } = collection.encode({ sources, credit, licence });
  const untyped = collection.uncategorised();
  const advice = `give --type, or a type column, for ${untyped.length.toLocaleString("en")} ids such as ${untyped[0]}`;
  if (Object.keys(about.categories).length === 0 && (untyped.length > 0 || about.facts.length === 0)) {
    const reason = untyped.length > 0 ? `the entity type of the names is not known: ${advice}` : "no entry was found";
    throw new LitmillError("BAD_INPUT", reason, { file: inputs.join(", ") });
  }
  if (untyped.length > 0) onWarning(`names of no known entity type are left out; to keep them, ${advice}`);
  await replaceFile(path, bytes);
  return about;
}
