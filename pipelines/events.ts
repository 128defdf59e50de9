// Articles in, events out: prints the documents that hold an event as JSON Lines, and counts the
// events by type on stderr.
import { pipeline } from "node:stream/promises";
import { type Document, extract, read, type RecipeContext, windows, writeJsonl } from "litmill";

export default async function events(inputs: string[], context: RecipeContext): Promise<void> {
  const counts = new Map<string, number>();

  // Any async generator is a stage too.
  async function* keepThoseWithEvents(documents: AsyncIterable<Document>): AsyncGenerator<Document> {
    for await (const document of documents) {
      for (const { type } of document.events ?? []) counts.set(type, (counts.get(type) ?? 0) + 1);
      if (document.events?.length) yield document;
    }
  }

  await pipeline(
    read(inputs.length > 0 ? inputs : "-", context),
    windows(context),
    extract(context),
    keepThoseWithEvents,
    writeJsonl(process.stdout, context),
  );
  for (const [type, count] of counts) console.error(`${type}\t${count}`);
}
