import { posix } from "node:path";
import { Readable } from "node:stream";
import { extract } from "tar-stream";
import { LitmillError, messageOf } from "../../document/errors.js";
import { decompress } from "./bytes.js";
import { isAnnotationFile, mayHaveAnnotationFiles } from "./companions.js";
import { byPath, type InputFile, nameOf, noSiblings, siblingKey } from "./file.js";
import { Spool } from "./spool.js";

/** After this many texts and no annotation file, an archive is taken to hold none, and streams. */
const TEXTS_TO_HOLD = 5000;

interface Entry {
  path: string;
  bytes: AsyncIterable<Buffer>;
}

async function* entries(archive: AsyncIterable<Buffer>): AsyncGenerator<Entry> {
  let fault: Error | undefined;
  // Ending quietly lets the parser hand over the entries that came before the fault.
  async function* untilFault(): AsyncGenerator<Buffer> {
    try {
      yield* archive;
    } catch (error) {
      fault = error as Error;
    }
  }
  const damaged = (cause: unknown): Error =>
    (fault ??= new LitmillError("BAD_INPUT", `the archive is cut short or damaged (${messageOf(cause)})`, { cause }));

  const parser = extract();
  const source = Readable.from(untilFault(), { objectMode: false });
  source.pipe(parser);
  try {
    for await (const entry of parser) {
      // Not `for await`: leaving an entry early would destroy the whole parser.
      const chunks = entry[Symbol.asyncIterator]() as AsyncIterator<Buffer>;
      const next = (): Promise<IteratorResult<Buffer>> =>
        chunks.next().catch((error) => Promise.reject(damaged(error)));
      const { type, name } = entry.header;
      if (type === "file" || type === "contiguous-file") {
        yield { path: posix.normalize(name), bytes: { [Symbol.asyncIterator]: () => ({ next }) } };
      }
      while (!(await next()).done);
    }
  } catch (error) {
    throw damaged(error);
  } finally {
    source.destroy();
  }
  if (fault) throw fault;
}

/**
 * The files of a tar archive, each to be read before the next is asked for. A text and its annotation
 * files may lie anywhere in it, so those wait on disk until its end, and then come sorted by path.
 */
export async function* tarFiles(archivePath: string, archive: AsyncIterable<Buffer>): AsyncGenerator<InputFile> {
  const spool = new Spool();
  const folders = new Map<string, Map<string, InputFile>>();
  const held: InputFile[] = [];
  let annotated = false;
  let holdingTexts = true;

  async function hold(file: InputFile, bytes: AsyncIterable<Buffer>): Promise<void> {
    const readBack = await spool.keep(bytes);
    const folder = posix.dirname(file.path);
    const siblings = folders.get(folder) ?? new Map<string, InputFile>();
    const kept = { ...file, open: () => decompress(readBack()), siblings: () => Promise.resolve(siblings) };
    folders.set(folder, siblings.set(siblingKey(file.name), kept));
    held.push(kept);
  }

  try {
    for await (const { path, bytes } of entries(archive)) {
      if (/(^|\/)\.[^./]/.test(path)) continue;
      const name = nameOf(path);
      const open = (): AsyncIterable<Buffer> => decompress(bytes);
      const file = { path: `${archivePath}/${path}`, name, named: false, open, siblings: noSiblings };
      annotated ||= isAnnotationFile(name);
      if (isAnnotationFile(name) || (holdingTexts && mayHaveAnnotationFiles(name))) await hold(file, bytes);
      else yield file;
      if (!annotated && held.length === TEXTS_TO_HOLD) {
        holdingTexts = false;
        yield* held.splice(0);
        folders.clear();
      }
    }
    yield* held.splice(0).sort(byPath);
  } catch (error) {
    // A text whose annotations may lie beyond the fault would pass for a whole document.
    if (!annotated) yield* held;
    throw error;
  } finally {
    await spool.close();
  }
}
