import { LitmillError } from "../../document/errors.js";
import { articles } from "./articles.js";
import { connect } from "./connect.js";
import type { Delivered, Delivery } from "./delivery.js";
import { EuropePmc } from "./europepmc/service.js";
import { asServiceError } from "./http/service-error.js";
import { ncbiService } from "./ncbi/service.js";
import type { Settings } from "./options.js";
import { pubmedFiles } from "./pubmed-files.js";
import type { Connection, Service } from "./service.js";

function serviceOf(connection: Connection, hasDelivered: boolean): Service {
  const { source, cache } = connection.settings;
  if (source === "europepmc") return new EuropePmc(connection, hasDelivered || cache !== undefined);
  return ncbiService(connection, source === "pmc" ? "pmc" : "pubmed");
}

export async function countHits(settings: Settings, signal?: AbortSignal): Promise<number> {
  const connection = await connect({ ...settings, cache: undefined }, signal);
  try {
    return await serviceOf(connection, false).count();
  } finally {
    await connection.http.close();
  }
}

/** All that the settings ask for and that was not delivered before. */
export async function* deliveries(
  settings: Settings,
  before: Delivered,
  signal: AbortSignal,
): AsyncGenerator<Delivery> {
  const connection = await connect(settings, signal);
  let documents = 0;
  try {
    const source =
      settings.source === "pubmed-files"
        ? pubmedFiles(connection, before)
        : articles(serviceOf(connection, before.keys.size > 0), settings, before);
    for await (const delivery of source) {
      if (delivery.document) documents++;
      yield delivery;
    }
  } catch (error) {
    const { reason } = asServiceError(error);
    if (documents === 0) throw error;
    // Failing the stream would throw away what has come.
    const stopped = `shortfall: the run stopped after ${documents.toLocaleString("en")} documents`;
    settings.onError(new LitmillError("SHORTFALL", `${stopped}: ${reason}`));
  } finally {
    await connection.http.close();
  }
}
