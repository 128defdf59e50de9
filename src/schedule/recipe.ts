import { existsSync, readdirSync } from "node:fs";
import { register } from "node:module";
import { resolve } from "node:path";
import type { Duplex } from "node:stream";
import { pathToFileURL } from "node:url";
import { type ErrorHandler, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { packagePath } from "../package-root.js";
import type { OutputFormat } from "../sinks/formats.js";

/** Given to each stage as options, it makes a recipe report, count, stop and exit as the commands do. */
export interface RecipeContext {
  onError: ErrorHandler;
  onWarning: (message: string) => void;
  onReady: (run: { provider: string }) => void;
  onRead: (count: number) => void;
  onDrop: (reason: string, count: number) => void;
  onWritten: (document: Document) => void;
  signal: AbortSignal;
}

/** The default export of a recipe's file. `args` are those after its name. */
export type Recipe = (args: string[], context: RecipeContext) => Promise<void>;

/** As for `util.parseArgs`, with a line for `--help`. */
interface RecipeOption {
  type: "string" | "boolean";
  short?: string;
  multiple?: boolean;
  description?: string;
}

type Stage = Duplex | ((documents: AsyncIterable<Document>) => AsyncIterable<Document>);
type StageContext = Omit<RecipeContext, "onWritten"> & { workers?: number; documentTimeout?: number };

/** The other kind of default export. litmill does the reading and writing, and so can shard the recipe. */
export interface StageRecipe<Values = Record<string, unknown>> {
  description?: string;
  /** The output format without `--to`. Default: `jsonl`. */
  to?: OutputFormat;
  /** Its own options, by their long names. */
  options?: Record<string, RecipeOption>;
  /** Called anew for each part, and once more to learn which models and lexicons the stages use. */
  stages(context: StageContext, values: Values): Stage[] | Promise<Stage[]>;
}

export function shippedRecipes(): string[] {
  return readdirSync(packagePath("pipelines")).flatMap((name) => /^(.+)\.ts$/.exec(name)?.[1] ?? []);
}

export const isShipped = (name: string): boolean => shippedRecipes().includes(name);

/** A shipped recipe by its name, or else a module by its path. */
export async function loadRecipe(name: string): Promise<Recipe | StageRecipe> {
  if (!isShipped(name) && !existsSync(name)) {
    const reason = `"${name}" is no recipe and no file; the shipped recipes are ${shippedRecipes().join(", ")}`;
    throw new LitmillError("BAD_OPTION", reason);
  }
  if (!isShipped(name)) register("./resolve-litmill.js", import.meta.url);
  const path = isShipped(name) ? packagePath("dist", "pipelines", `${name}.js`) : resolve(name);
  const module = (await import(pathToFileURL(path).href).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "ERR_UNKNOWN_FILE_EXTENSION" && cause.code !== "ERR_UNSUPPORTED_DIR_IMPORT") throw cause;
    const reason = "a recipe is a JavaScript module, such as recipe.mjs; compile TypeScript first";
    throw new LitmillError("BAD_OPTION", reason, { file: name, cause });
  })) as { default?: Recipe | StageRecipe };
  const recipe = module.default;
  if (typeof recipe === "function" || typeof recipe?.stages === "function") return recipe;
  throw new LitmillError("BAD_OPTION", "a recipe needs a function as its default export, or an object with stages", {
    file: name,
  });
}
