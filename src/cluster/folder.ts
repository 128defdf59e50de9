import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { link, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, extname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { LitmillError } from "../document/errors.js";
import { extensionOf } from "../sinks/formats.js";
import { partialPath, writeError } from "../sinks/output-file.js";
import { readVersioned, replaceJson, syncPath } from "../stored-files.js";
import { stampOf, statsOf, type Units } from "./inputs.js";
import { type Bundle, type Cutting, furtherBundles, type Part } from "./parts.js";
import type { Extent } from "./shares.js";

/** Of every file under `.litmill`. */
const FOLDER_FORMAT = 1;

const FILE_NAME = /^\.(jsonl?|ndjson|gz|tgz|tar|db|sqlite|xml|[ct]sv|html|txt|pubtator|mitab|graphml)$/i;

/** What the latest run was asked to do. */
export interface Run {
  to: string;
  gzip: boolean;
  configuration: string;
  inputs: string[];
}

/** Gives a finished file its name, unless another task was first. Unlike a lock, this works on any NFS. */
async function claim(partial: string, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await link(partial, path).catch((error: NodeJS.ErrnoException) =>
    error.code === "EEXIST" ? undefined : Promise.reject(error),
  );
  await syncPath(dirname(path));
}

/** The output folder of a sharded run: a file for each part, and under `.litmill` what its tasks share. */
export class PartsFolder {
  constructor(readonly path: string) {}

  own(...names: string[]): string {
    return join(this.path, ".litmill", ...names);
  }

  outputOf({ name }: Part, { to, gzip }: Run): string {
    const extension = to === "brat" && gzip ? ".tar" : extensionOf(to);
    return join(this.path, name + extension + (gzip ? ".gz" : ""));
  }

  readRun(): Promise<Run | undefined> {
    return this.read<Run>("run.json");
  }

  read<T>(...names: string[]): Promise<T | undefined> {
    return readVersioned<T & { format: number }>(this.own(...names), FOLDER_FORMAT);
  }

  write(value: object, ...names: string[]): Promise<void> {
    return replaceJson(this.own(...names), { format: FOLDER_FORMAT, ...value });
  }

  /** Refuses a path that is meant as one file, and a folder whose parts a run would stand beside, not replace. */
  async check({ to, gzip }: Pick<Run, "to" | "gzip">): Promise<void> {
    const refuse = (reason: string): never => {
      throw new LitmillError("BAD_OPTION", reason, { file: this.path });
    };
    const stats = statsOf(this.path);
    if (stats ? !stats.isDirectory() : FILE_NAME.test(extname(this.path)) && !this.path.endsWith("/")) {
      refuse("with --shard or --slurm, --out is a folder that gets a file for each part");
    }
    if (gzip && (to === "standoff" || to === "sqlite")) refuse(`--gzip does not apply to --to ${to}`);
    const earlier = await this.readRun();
    if (earlier && (earlier.to !== to || earlier.gzip !== gzip)) {
      refuse(
        `its parts are made with --to ${earlier.to}${earlier.gzip ? " --gzip" : ""}; give other parts another folder`,
      );
    }
  }

  async begin(run: Run): Promise<void> {
    const next = { format: FOLDER_FORMAT, ...run, inputs: run.inputs.map((input) => resolve(input)) };
    if (JSON.stringify(next) !== JSON.stringify(await this.readRun())) await this.write(next, "run.json");
  }

  async readPlan(): Promise<{ bundles: Bundle[]; additions: number }> {
    let bundles: Bundle[] = [];
    for (let additions = 0; ; additions++) {
      const added = await this.read<{ bundles: Bundle[] }>("plan", `${additions + 1}.json`);
      if (!added) return { bundles, additions };
      bundles = bundles.concat(added.bundles);
    }
  }

  /** The plan only grows, a file at a time, so tasks that start together end up with the same one. */
  async plan(units: Units, cutting: Cutting): Promise<Bundle[]> {
    for (;;) {
      const { bundles, additions } = await this.readPlan();
      const further = await furtherBundles(bundles, units, cutting);
      if (further.length === 0) return bundles;
      await this.#add(async (partial) => {
        await writeFile(partial, `${JSON.stringify({ format: FOLDER_FORMAT, bundles: further })}\n`, { flush: true });
        return this.own("plan", `${additions + 1}.json`);
      });
    }
  }

  /** Keeps stdin as a file, named by its content, so that other tasks and later runs know it again. */
  keepStdin(signal: AbortSignal): Promise<string> {
    return this.#add(async (partial) => {
      const hash = createHash("sha256");
      async function* hashed(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
        for await (const chunk of chunks) {
          hash.update(chunk);
          yield chunk;
        }
      }
      await pipeline(process.stdin, hashed, createWriteStream(partial, { flush: true }), { signal });
      return this.own("stdin", hash.digest("hex").slice(0, 16), "stdin");
    });
  }

  /** Counting takes a pass through the file, which only the first of its slices need make. */
  async extentOf(part: Part, count: () => Promise<Extent>, from = ""): Promise<Extent> {
    const name = `${stampOf(part.files)}-${part.slice.count}${from}.json`;
    const known = await this.read<Extent>("counts", name);
    if (known) return known;
    const extent = await count();
    await this.write(extent, "counts", name);
    return extent;
  }

  /** `fill` writes a file, and says what its name is to be. */
  async #add(fill: (partial: string) => Promise<string>): Promise<string> {
    const partial = partialPath(this.own("added"));
    try {
      await mkdir(this.own(), { recursive: true });
      const path = await fill(partial);
      await claim(partial, path);
      return path;
    } catch (error) {
      throw writeError(error, this.path);
    } finally {
      await rm(partial, { force: true }).catch(() => {});
    }
  }
}
