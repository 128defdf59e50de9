// Papers in, tissue expression out: what the curators of the ITI TXM corpus marked, in its XML.
import { pipeline } from "node:stream/promises";
import { curate, read, type RecipeContext, write } from "litmill";
import { curationArguments } from "./lib/curation-arguments.js";

export default async function tissueExpression(args: string[], context: RecipeContext): Promise<void> {
  const { inputs, options, to, out } = curationArguments("tissue-expression", args);
  await pipeline(
    read(inputs, context),
    curate({ ...context, ...options, scheme: "te" }),
    write(out, { ...context, to }),
  );
}
