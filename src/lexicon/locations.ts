import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { LitmillError } from "../document/errors.js";
import { packagePath } from "../package-root.js";
import { systemReason } from "../stream/system-reason.js";
import { EXTENSION } from "./file-layout.js";

export const SHIPPED_FOLDER = packagePath("lexicons");

/** Where `lexicon build` and `lexicon download` put theirs. */
function installedFolder(): string {
  const { LITMILL_LEXICONS, XDG_DATA_HOME } = process.env;
  return LITMILL_LEXICONS || join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "litmill", "lexicons");
}

export function installedPath(name: string): string {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u.test(name)) {
    throw new LitmillError("BAD_OPTION", `"${name}" cannot name a lexicon; use letters, digits, dots and hyphens`);
  }
  return join(installedFolder(), name + EXTENSION);
}

export const lexiconName = (path: string): string => basename(path, EXTENSION);

function filesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith(EXTENSION) && !name.startsWith("."));
    return names.sort().map((name) => join(folder, name));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw new LitmillError("BAD_LEXICON", `cannot list lexicons: ${systemReason(cause)}`, { file: folder, cause });
  }
}

function filesAt(path: string): string[] {
  const kind = statSync(path, { throwIfNoEntry: false });
  const files = kind?.isDirectory() ? filesIn(path) : kind ? [path] : [];
  if (files.length > 0) return files;
  throw new LitmillError("BAD_OPTION", "there is no lexicon; litmill lexicon build makes one", { file: path });
}

/** The given files and folders, the installed lexicons, and the shipped ones that no other has taken the name of. */
export function lexiconFiles(given: readonly string[] = []): string[] {
  const own = [...new Set([...given.flatMap(filesAt), ...filesIn(installedFolder())])];
  const names = own.map(lexiconName);
  return [...own, ...filesIn(SHIPPED_FOLDER).filter((path) => !names.includes(lexiconName(path)))];
}
