import { LitmillError } from "../../document/errors.js";
import type { Delivered, Delivery } from "./delivery.js";
import { asServiceError, ServiceError } from "./http/service-error.js";
import { IdSet } from "./id-set.js";
import { normalIdentifier, notAnIdentifier } from "./identifiers.js";
import type { Settings } from "./options.js";
import type { Outcome, Service } from "./service.js";

/** So many single articles that fail in a row mean that the service is down. */
const FAILURES_TO_GIVE_UP = 3;

/** The valid ids among those that the user gave, each once. */
function listedIds({ ids = [], onError, onWarning }: Settings): string[] {
  if (ids.length === 0) onWarning("the list of ids is empty");
  const seen = new IdSet();
  return ids.flatMap((written) => {
    const id = normalIdentifier(String(written));
    if (id === undefined) onError(new LitmillError("BAD_DOCUMENT", notAnIdentifier(String(written))));
    return id !== undefined && seen.add(id) ? [id] : [];
  });
}

/** Loads a batch. If that fails it loads each article by itself, so that one that breaks the service costs no other. */
function batchLoader(service: Service): (ids: string[]) => AsyncGenerator<[string, Outcome]> {
  let failuresInRow = 0;
  return async function* load(ids): AsyncGenerator<[string, Outcome]> {
    const outcomes = await service.load(ids).catch(asServiceError);
    if (!(outcomes instanceof ServiceError)) {
      failuresInRow = 0;
      for (const id of ids) yield [id, outcomes.get(id)!];
      return;
    }
    // Only 400 can be about one id; any other refusal is about the caller or the address.
    const isAboutAll = outcomes.outlook === "fatal" || (outcomes.outlook === "refused" && outcomes.status !== 400);
    if (isAboutAll) throw outcomes;
    if (ids.length > 1) for (const id of ids) yield* load([id]);
    else if (outcomes.outlook === "passing" && ++failuresInRow >= FAILURES_TO_GIVE_UP) throw outcomes;
    else yield [ids[0], new LitmillError(outcomes.code, outcomes.reason, { documentId: ids[0] })];
  };
}

/** The articles for the query or the ids, except those that were delivered before. */
export async function* articles(service: Service, settings: Settings, before: Delivered): AsyncGenerator<Delivery> {
  const load = batchLoader(service);
  // In a list, one article may stand under its PMID, its PMCID and its DOI.
  const aliases = new IdSet();
  const isKnown = (id: string): boolean => before.keys.has(id) || aliases.has(id);
  let left = settings.limit;

  for await (const page of settings.ids ? [listedIds(settings)] : service.search()) {
    const ids = page.filter((id) => !isKnown(id));
    for (let start = 0; start < ids.length;) {
      const batch = ids.slice(start, (start += Math.min(service.batchSize, left)));
      for await (const [id, outcome] of load(batch)) {
        if (outcome instanceof LitmillError) {
          settings.onError(outcome);
          continue;
        }
        const { pmid, pmcid, doi } = settings.ids ? (outcome.meta ?? {}) : {};
        if ([pmid, pmcid].some((alias) => alias && isKnown(alias))) continue;
        const others = [pmid, pmcid, doi].flatMap((alias) => (alias && normalIdentifier(alias)) || []);
        for (const alias of others) aliases.add(alias);
        yield { document: outcome, keys: [...new Set([id, ...others])] };
        if (--left === 0) return;
      }
    }
  }
}
