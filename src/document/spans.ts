import type { Entity, Span } from "./record.js";

export function spanKey({ start, end, fragments }: Span & { fragments?: Span[] }): string {
  return fragments?.length ? fragments.map(spanKey).join(";") : `${start}-${end}`;
}

export function typedSpanKey(entity: Entity): string {
  return `${entity.type} ${spanKey(entity)}`;
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Finds, among a document's many spans, the few at one place. */
export class SpanIndex<T extends Span> {
  /** By start. The middle of each stretch is the root of a tree over that stretch. */
  readonly #sorted: { span: T; place: number; furthestEnd: number }[];

  constructor(spans: readonly T[]) {
    this.#sorted = spans
      .map((span, place) => ({ span, place, furthestEnd: 0 }))
      .sort((a, b) => a.span.start - b.span.start);
    this.#measure(0, spans.length);
  }

  /** In the order in which they were given. */
  overlapping(wanted: Span): T[] {
    const found: { span: T; place: number }[] = [];
    const search = (low: number, high: number): void => {
      const middle = (low + high) >>> 1;
      const root = this.#sorted[middle];
      if (low >= high || root.furthestEnd <= wanted.start) return;
      search(low, middle);
      if (overlaps(root.span, wanted)) found.push(root);
      if (root.span.start < wanted.end) search(middle + 1, high);
    };
    search(0, this.#sorted.length);
    return found.sort((a, b) => a.place - b.place).map(({ span }) => span);
  }

  at(index: number): T[] {
    return this.overlapping({ start: index, end: index + 1 });
  }

  #measure(low: number, high: number): number {
    if (low >= high) return 0;
    const middle = (low + high) >>> 1;
    const root = this.#sorted[middle];
    return (root.furthestEnd = Math.max(root.span.end, this.#measure(low, middle), this.#measure(middle + 1, high)));
  }
}

/** The place of the first item that passes, among items that fail and then pass. */
export function firstPassing<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
