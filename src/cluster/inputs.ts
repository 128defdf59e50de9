import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { LitmillError } from "../document/errors.js";
import { isAnnotationFile, mayHaveAnnotationFiles } from "../sources/input/companions.js";
import { inputError, nameOf } from "../sources/input/file.js";
import { folderFiles, type FoundFile } from "../sources/input/walk.js";
import { sha256 } from "../stored-files.js";

/** A file that the user named, or one that was found in a folder. */
export type ListedFile = string | FoundFile;

/** The input in the smallest sets of files that can be read apart, each under a name that is the same for every task. */
export type Units = Map<string, ListedFile[]>;

const STANDOFF_FILE = /\.(txt|a1|a2|rel|ann)$/i;
/** Files that differ only in these are a text and its annotations, or one corpus in several formats. */
const EXTENSIONS = /(\.(pubtator|bioc|pubannotation))?(\.(xml|json|txt|a1|a2|rel|ann))?(\.gz)?$/i;

export const pathOf = (file: ListedFile): string => (typeof file === "string" ? file : file.found);

function unitOf(path: string): string {
  const name = nameOf(path);
  // Corpora that keep their annotations in tables tie these to the text by the folder.
  const isTable = !STANDOFF_FILE.test(name) && (isAnnotationFile(name) || mayHaveAnnotationFiles(name));
  return isTable ? dirname(path) + sep : path.replace(EXTENSIONS, "");
}

/** Nothing for a file that cannot be reached, which is reported when it is read. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isPipe(input: string): boolean {
  const stats = input === "-" ? undefined : statsOf(input);
  return input === "-" || (stats !== undefined && !stats.isFile() && !stats.isDirectory());
}

export const bytesOf = (files: ListedFile[]): number =>
  files.reduce((sum, file) => sum + (statsOf(pathOf(file))?.size ?? 0), 0);

/** Changes with the files' paths, sizes and times. Reading their content would cost every task the whole input. */
export function stampOf(files: ListedFile[]): string {
  const stamps = files.map(pathOf).map((path) => {
    const stats = statsOf(path);
    return [resolve(path), stats?.size, Math.floor(stats?.mtimeMs ?? 0)];
  });
  return sha256(JSON.stringify(stamps));
}

/** Another task may make the folder while this one is listing. */
function realPathToBe(path: string): string {
  return statsOf(path) ? realpathSync(path) : join(realPathToBe(dirname(path)), basename(path));
}

/** Lists files and folders in the order of reading, less what lies in the folder `out`. */
export async function listUnits(inputs: string[], out?: string): Promise<Units> {
  const units: Units = new Map();
  const results = out === undefined ? undefined : realPathToBe(resolve(out)) + sep;
  const refuse = (error: unknown, file: string): never => {
    throw inputError(error, { file });
  };

  function add(file: ListedFile): void {
    const path = resolve(pathOf(file));
    const unit = unitOf(path);
    const files = units.get(unit);
    if (!files) units.set(unit, [file]);
    else if (!files.some((other) => resolve(pathOf(other)) === path)) files.push(file);
  }

  for (const input of inputs) {
    let real = "";
    try {
      real = realpathSync(input);
    } catch (error) {
      refuse(error, input);
    }
    if (!statsOf(input)?.isDirectory()) add(input);
    else if (real + sep === results) {
      throw new LitmillError("BAD_OPTION", "the parts need another folder than the input", { file: out });
    } else {
      const skipped = results?.startsWith(real + sep) ? resolve(input) + results.slice(real.length) : undefined;
      // A folder that one task cannot list would give it other parts than the rest.
      for await (const { path } of folderFiles(input, refuse)) {
        if (skipped === undefined || !resolve(path).startsWith(skipped)) add({ found: path });
      }
    }
  }
  return units;
}
