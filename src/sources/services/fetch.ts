import { LitmillError } from "../../document/errors.js";
import type { Document } from "../../document/record.js";
import { type DocumentSource, sourceStage } from "../../stream/stage.js";
import type { Delivered, Delivery } from "./delivery.js";
import { type FetchOptions, type Settings, settingsOf } from "./options.js";

/** A source of what `take` makes of each delivery. The HTTP client is loaded only once it is read. */
export function deliverySource(
  settings: Settings,
  before: Delivered,
  take: (deliveries: AsyncIterable<Delivery>) => AsyncIterable<Document>,
  signal?: AbortSignal,
): DocumentSource {
  const requests = new AbortController();
  async function* documents(): AsyncGenerator<Document> {
    const { deliveries } = await import("./deliveries.js");
    for await (const document of take(deliveries(settings, before, requests.signal))) {
      settings.onRead?.(1);
      yield document;
    }
  }
  const source = sourceStage(documents(), { signal });
  // A generator cannot be ended while it waits for a request or a back-off.
  const destroy = source._destroy.bind(source);
  source._destroy = (error, done) => {
    requests.abort();
    destroy(error, () => done(error));
  };
  return source;
}

async function* documentsOf(deliveries: AsyncIterable<Delivery>): AsyncGenerator<Document> {
  for await (const { document } of deliveries) if (document) yield document;
}

/** A source of the articles that match a query or have the given ids, or of the records in PubMed's files. */
export function fetchArticles(options: FetchOptions): DocumentSource {
  return deliverySource(settingsOf(options), { keys: new Set() }, documentsOf, options.signal);
}

/** How many hits the service counts for a query. */
export async function countArticles(options: FetchOptions): Promise<number> {
  const settings = settingsOf(options);
  if (!settings.query) throw new LitmillError("BAD_OPTION", "--count needs a query");
  const { countHits } = await import("./deliveries.js");
  return countHits(settings, options.signal);
}
