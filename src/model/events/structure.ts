import { distinct, listAt } from "../collections.js";
import type { EventRule, RelationRule, RoleRule, Schema } from "./schema.js";

/** In standoff files `Site2` is a part of `Theme2`, and `CSite` a part of `Cause`. */
export const SITE_OWNERS = new Map([
  ["Site", "Theme"],
  ["CSite", "Cause"],
]);

/** The label of an edge from a site to its entity, which settles whose site it is. It is never written. */
export const SITE_OF = "(site of)";

/** One value of a property of a type of relation. It has an edge label of its own. */
export interface PropertyValue {
  type: string;
  name: string;
  value: string;
  label: number;
}

/** A schema, indexed for numbering labels and for asking what is allowed. */
export class Structure {
  /** What a node can be. */
  readonly types: string[];
  /** The types that the first stage predicts. */
  readonly nodeLabels: string[];
  /** Roles and relation types, and then the `propertyValues`. */
  readonly edgeLabels: string[];
  readonly propertyValues: PropertyValue[];
  /** No annotation is possible in a window without a given entity. */
  readonly needsGiven: boolean;
  readonly #events: Map<string, EventRule>;
  readonly #edges = new Map<string, Map<string, number[]>>();

  constructor(readonly schema: Schema) {
    const { given, secondary, events, relations } = schema;
    this.#events = new Map(events.map((rule) => [rule.type, rule]));
    this.nodeLabels = [...this.#events.keys(), ...secondary];
    this.types = [...given, ...this.nodeLabels];
    this.needsGiven = given.length > 0 && events.every((rule) => rule.arguments.min > 0);

    const allowed = [
      ...events.flatMap(({ type, roles }) =>
        roles.map(({ role, targets }) => ({ label: role, sources: [type], targets })),
      ),
      ...events.flatMap((rule) => siteEdges(rule, given)),
      ...relations.map(({ type, sources, targets }) => ({ label: type, sources, targets })),
    ];
    this.edgeLabels = distinct(allowed.map(({ label }) => label));
    this.propertyValues = relations.flatMap(({ type, properties = {} }) =>
      Object.entries(properties).flatMap(([name, values]) =>
        values.map((value) => ({ type, name, value, label: this.edgeLabels.push(`${type} ${name}=${value}`) - 1 })),
      ),
    );
    for (const { label, sources, targets } of allowed) {
      for (const source of sources) this.#allow(source, targets, this.edgeLabels.indexOf(label));
    }
  }

  event(type: string): EventRule | undefined {
    return this.#events.get(type);
  }

  role(type: string, role: string): RoleRule | undefined {
    return this.event(type)?.roles.find((rule) => rule.role === role);
  }

  relation(type: string): RelationRule | undefined {
    return this.schema.relations.find((rule) => rule.type === type);
  }

  /** For each type that a node of type `source` can point at, the numbers of the labels allowed. */
  edgesFrom(source: string): Map<string, number[]> | undefined {
    return this.#edges.get(source);
  }

  /** Whether nodes of this type ever have an edge with this label. */
  marks(source: string, label: string): boolean {
    const number = this.edgeLabels.indexOf(label);
    return [...(this.edgesFrom(source)?.values() ?? [])].some((labels) => labels.includes(number));
  }

  #allow(source: string, targets: string[], label: number): void {
    if (!this.#edges.has(source)) this.#edges.set(source, new Map());
    for (const target of targets) {
      const labels = listAt(this.#edges.get(source)!, target);
      if (!labels.includes(label)) labels.push(label);
    }
  }
}

function siteEdges({ roles }: EventRule, given: string[]): { label: string; sources: string[]; targets: string[] }[] {
  return roles
    .filter(({ role, detail }) => detail && SITE_OWNERS.has(role))
    .map(({ role, targets: sites }) => {
      const owners = roles.find((owner) => owner.role === SITE_OWNERS.get(role))?.targets ?? [];
      return { label: SITE_OF, sources: sites, targets: owners.filter((type) => given.includes(type)) };
    });
}
