// Articles in, events out: keeps the documents that hold an event, and counts the events by type on stderr.
import { type Document, extract, type StageRecipe, windows } from "litmill";

export default {
  description: "keep the documents that hold an event",
  stages(context) {
    // Any async generator is a stage too.
    async function* keepThoseWithEvents(documents: AsyncIterable<Document>): AsyncGenerator<Document> {
      const counts = new Map<string, number>();
      for await (const document of documents) {
        for (const { type } of document.events ?? []) counts.set(type, (counts.get(type) ?? 0) + 1);
        if (document.deleted || document.events?.length) yield document;
        else context.onDrop("without events", 1);
      }
      for (const [type, count] of counts) console.error(`${type}\t${count}`);
    }

    return [windows(context), extract(context), keepThoseWithEvents];
  },
} satisfies StageRecipe;
