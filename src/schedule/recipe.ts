import { existsSync, readdirSync } from "node:fs";
import { register } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type ErrorHandler, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { packagePath } from "../package-root.js";

/** Given to each stage as options, it makes a recipe report, count, stop and exit as the commands do. */
export interface RecipeContext {
  onError: ErrorHandler;
  onWarning: (message: string) => void;
  onRead: (count: number) => void;
  onDrop: (reason: string, count: number) => void;
  onWritten: (document: Document) => void;
  signal: AbortSignal;
}

/** The default export of a recipe's file. `args` are those after its name. */
export type Recipe = (args: string[], context: RecipeContext) => Promise<void>;

export function shippedRecipes(): string[] {
  return readdirSync(packagePath("pipelines")).flatMap((name) => /^(.+)\.ts$/.exec(name)?.[1] ?? []);
}

/** A shipped recipe by its name, or else a module by its path. */
export async function loadRecipe(name: string): Promise<Recipe> {
  const isShipped = shippedRecipes().includes(name);
  if (!isShipped && !existsSync(name)) {
    const reason = `"${name}" is no recipe and no file; the shipped recipes are ${shippedRecipes().join(", ")}`;
    throw new LitmillError("BAD_OPTION", reason);
  }
  if (!isShipped) register("./resolve-litmill.js", import.meta.url);
  const path = isShipped ? packagePath("dist", "pipelines", `${name}.js`) : resolve(name);
  const module = (await import(pathToFileURL(path).href).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "ERR_UNKNOWN_FILE_EXTENSION" && cause.code !== "ERR_UNSUPPORTED_DIR_IMPORT") throw cause;
    const reason = "a recipe is a JavaScript module, such as recipe.mjs; compile TypeScript first";
    throw new LitmillError("BAD_OPTION", reason, { file: name, cause });
  })) as { default?: unknown };
  if (typeof module.default === "function") return module.default as Recipe;
  throw new LitmillError("BAD_OPTION", "a recipe needs a function as its default export", { file: name });
}
