import type { Judged, PageDocument, PageEntity, PageLink } from "../../page-document.js";

export interface Filters {
  /** Entities apart from events and relations, since a corpus may use one type for both. */
  hidden: Record<"entities" | "links" | "sections", Set<string>>;
  minScore: number;
  onlyAnnotated: boolean;
  onlyMistakes: boolean;
}

/** The events of one trigger that would look alike. They share one label, and their arrows. */
export interface Bundle {
  links: PageLink[];
  /** Shown only as the argument of something that passes the filters. */
  isFaded: boolean;
}

export interface Selection {
  entities: PageEntity[];
  fadedEntities: Set<PageEntity>;
  /** Each comes after the bundles that it points at. */
  bundles: Bundle[];
}

export function isMistake({ outcome }: Judged): boolean {
  return outcome === "missed" || outcome === "false alarm";
}

/** What passes the filters, with all its arguments: an event without them would say something else. */
export function selectAnnotations({ entities, links }: PageDocument, filters: Filters): Selection {
  const passes = (annotation: PageEntity | PageLink, hidden: Set<string>): boolean =>
    !hidden.has(annotation.type) &&
    (annotation.score ?? Infinity) >= filters.minScore &&
    annotation.outcome !== "context" &&
    (!filters.onlyMistakes || isMistake(annotation));
  const linksById = new Map(links.map((link) => [link.id, link]));
  const depths = new Map<PageLink, number>();
  const needed = new Set<string>();
  function include(link: PageLink): number {
    if (!depths.has(link)) {
      for (const { ref } of link.args) needed.add(ref);
      const inner = link.args.flatMap(({ ref }) => linksById.get(ref) ?? []);
      depths.set(link, 1 + Math.max(0, ...inner.map(include)));
    }
    return depths.get(link)!;
  }
  for (const link of links) if (passes(link, filters.hidden.links)) include(link);

  const bundles = new Map<string, Bundle>();
  for (const [link, depth] of [...depths].sort((a, b) => a[1] - b[1])) {
    const { id, type, trigger, negated, speculated, outcome, fault } = link;
    const isFaded = !passes(link, filters.hidden.links);
    const key = JSON.stringify([type, trigger ?? id, depth, negated, speculated, outcome, fault, isFaded]);
    if (!bundles.has(key)) bundles.set(key, { links: [], isFaded });
    bundles.get(key)!.links.push(link);
  }
  const failing = new Set(entities.filter((entity) => !passes(entity, filters.hidden.entities)));
  return {
    entities: entities.filter((entity) => !failing.has(entity) || needed.has(entity.id)),
    fadedEntities: failing,
    bundles: [...bundles.values()],
  };
}
