import { mkdir, rm, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileStemOf } from "../../document/file-name.js";
import { partialPath, writeError } from "../../sinks/output-file.js";
import { readIfThere, readVersioned, replaceJson } from "../../stored-files.js";

const CACHE_FORMAT = 1;

/** `kind` is the folder: what the service calls these articles. */
export interface Entry {
  kind: "pubmed" | "pmc" | "europepmc" | "doi" | "pubmed-files";
  id: string;
  extension: string;
}

/** Keeps what the services sent. Its users parse what they get, and download a damaged entry again. */
export class Cache {
  readonly #folder?: string;

  private constructor(folder?: string) {
    this.#folder = folder;
  }

  /** Without a folder, a cache that keeps nothing. */
  static async open(folder?: string): Promise<Cache> {
    if (folder !== undefined) {
      const path = join(folder, "litmill-cache.json");
      if (!(await readVersioned(path, CACHE_FORMAT))) await replaceJson(path, { format: CACHE_FORMAT });
    }
    return new Cache(folder);
  }

  async bytes(entry: Entry): Promise<Buffer | undefined> {
    const path = this.#pathOf(entry);
    return path === undefined ? undefined : readIfThere(path);
  }

  async text(entry: Entry): Promise<string | undefined> {
    return (await this.bytes(entry))?.toString();
  }

  async json<T>(entry: Entry): Promise<T | undefined> {
    const text = await this.text(entry);
    try {
      return text ? (JSON.parse(text) as T) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Atomic, so that several runs may share the folder. */
  async keep(entry: Entry, content: string | Buffer): Promise<void> {
    const path = this.#pathOf(entry);
    if (path === undefined) return;
    const partial = partialPath(path);
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(partial, content);
      await rename(partial, path);
    } catch (error) {
      await rm(partial, { force: true }).catch(() => {});
      throw writeError(error, path);
    }
  }

  /** The last digits of the id spread millions of files over a thousand folders. */
  #pathOf({ kind, id, extension }: Entry): string | undefined {
    const name = `${fileStemOf(id)}.${extension}`;
    if (this.#folder === undefined || Buffer.byteLength(name) > 255) return undefined;
    const bucket = kind === "pubmed-files" ? "" : id.replace(/\D/g, "").slice(-3).padStart(3, "0");
    return join(this.#folder, kind, bucket, name);
  }
}
