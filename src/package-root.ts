import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("litmill/package.json"));

/** A path inside the installed package, the same whether this module runs from `src` or `dist`. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
