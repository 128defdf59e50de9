import type { ResolveHook } from "node:module";

/** A module hook: in a user's recipe, wherever it lies, "litmill" is the package that runs it. */
export const resolve: ResolveHook = (specifier, context, next) =>
  next(specifier === "litmill" ? new URL("../index.js", import.meta.url).href : specifier, context);
