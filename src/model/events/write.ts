import type { Argument, Document, Entity, Event, Relation } from "../../document/record.js";
import { freshIds, roundScore, withoutAnnotations } from "../annotations.js";
import type { FoundEvent } from "./assemble.js";
import type { Edge, Node } from "./graph.js";
import type { Limit } from "./limits.js";
import type { Structure } from "./structure.js";

/** What one window holds. */
export interface Findings {
  events: FoundEvent[];
  relations: Edge[];
  /** Those that it reached. */
  limits?: Limit[];
}

/**
 * The document with the findings of the model `source`. They replace its events, relations and
 * secondary entities, gold included, except those that another model made.
 */
export function withFindings(input: Document, findings: Findings[], structure: Structure, source: string): Document {
  const document = withoutAnnotations(
    input,
    (annotation) => ("args" in annotation || annotation.secondary === true) && (annotation.source ?? source) === source,
  );
  const { text } = document;
  const [entities, events, relations] = [
    [...(document.entities ?? [])] as Entity[],
    [...(document.events ?? [])] as Event[],
    [...(document.relations ?? [])] as Relation[],
  ];
  const nextId = freshIds(document);
  // Keyed by content, since overlapping windows can find the same thing twice.
  const ids = new Map<string, string>();
  function once(content: unknown[], prefix: string, add: (id: string) => void): string {
    const key = JSON.stringify([prefix, content]);
    if (!ids.has(key)) add(ids.set(key, nextId(prefix)).get(key)!);
    return ids.get(key)!;
  }

  function entityId({ entity, type, span: { start, end }, score }: Node): string {
    const found = { type, start, end, text: text.slice(start, end), secondary: true, score: roundScore(score), source };
    return entity?.id ?? once([type, start, end], "T", (id) => entities.push({ id, ...found }));
  }

  const eventIds = new Map<FoundEvent, string>();
  function eventId(event: FoundEvent): string {
    if (eventIds.has(event)) return eventIds.get(event)!;
    const { type, span } = event.trigger;
    const args = event.args.map(({ role, target }): Argument => ({
      role,
      ref: "trigger" in target ? eventId(target) : entityId(target),
    }));
    const id = once([type, span, args], "E", (id) =>
      events.push({
        id,
        type,
        trigger: { ...span, text: text.slice(span.start, span.end) },
        args,
        negated: event.modifiers.includes("negated"),
        speculated: event.modifiers.includes("speculated"),
        score: roundScore(event.score),
        source,
      }),
    );
    eventIds.set(event, id);
    return id;
  }

  for (const window of findings) {
    window.events.forEach(eventId);
    for (const { pair, label: type, score, properties } of window.relations) {
      const { roles } = structure.relation(type)!;
      const args = [pair.source, pair.target].map((node, end) => ({ role: roles[end], ref: entityId(node) }));
      once([type, args], "R", (id) =>
        relations.push({ id, type, args, ...(properties && { properties }), score: roundScore(score), source }),
      );
    }
  }
  const { schema } = structure;
  return {
    ...document,
    entities,
    ...(schema.events.length > 0 && { events }),
    ...(schema.relations.length > 0 && { relations }),
  };
}
