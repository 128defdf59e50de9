import { LitmillError } from "../../../document/errors.js";
import { isPmcid } from "../identifiers.js";
import { type Connection, noRecord, type Outcome, type Service } from "../service.js";
import { upgraded } from "../upgrade.js";
import type { Database } from "./eutils.js";
import { PmcArticles } from "./pmc-articles.js";
import { loadAbstracts } from "./pubmed-records.js";
import { EntrezSearch } from "./search.js";

const ABSTRACTS_PER_BATCH = 500;
const ARTICLES_PER_BATCH = 20;

function pmcidOf(outcome: Outcome): string | undefined {
  const pmcid = outcome instanceof LitmillError ? undefined : outcome.meta?.pmcid;
  return pmcid && isPmcid(pmcid) ? pmcid : undefined;
}

function best(citation: Outcome, article?: Outcome): Outcome {
  if (citation instanceof LitmillError || !article) return citation;
  if (article instanceof LitmillError) return article;
  return article.meta?.fullText ? upgraded(citation, article) : citation;
}

export function ncbiService(connection: Connection, db: Database): Service {
  const search = new EntrezSearch(connection, db);
  const pmc = new PmcArticles(connection);

  async function loadArticles(ids: string[]): Promise<Map<string, Outcome>> {
    const cited = ids.filter((id) => !isPmcid(id));
    const citations = await loadAbstracts(connection, cited);
    const linked = [...citations.values()].flatMap((citation) => pmcidOf(citation) ?? []);
    const articles = await pmc.load([...new Set([...ids.filter(isPmcid), ...linked])]);
    return new Map(
      ids.map((id) => {
        const citation = citations.get(id);
        if (!citation) return [id, articles.get(id) ?? noRecord("PMC", id)];
        return [id, best(citation, articles.get(pmcidOf(citation) ?? ""))];
      }),
    );
  }

  const isFullText = db === "pmc" || connection.settings.fullText;
  return {
    batchSize: isFullText ? ARTICLES_PER_BATCH : ABSTRACTS_PER_BATCH,
    count: () => search.count(),
    search: () => search.pages(),
    load: isFullText ? loadArticles : (ids) => loadAbstracts(connection, ids),
  };
}
