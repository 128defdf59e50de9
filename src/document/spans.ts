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
