import { type Argument, baseRole, type Document, type Event, type Remarks, type Span } from "../../document/record.js";
import { overlaps } from "../../document/spans.js";
import { listAt } from "../collections.js";
import { type TokenWindow } from "../features/tokens.js";
import { readableWindows } from "../task.js";
import { UNKNOWN } from "../training/pass.js";
import type { Corpus } from "../training/regimen.js";
import type { Candidate } from "./candidates.js";
import { type Edge, givenNodes, JOIN_LABELS, joinColumn, type Node, type Pair } from "./graph.js";
import { learnSchema, MODIFIERS } from "./schema.js";
import { SITE_OF, SITE_OWNERS, Structure } from "./structure.js";
import type { Targets } from "./targets.js";
import type { EventTask } from "./task.js";

/** The graphs of some of a corpus's documents. What the corpus does not mark is `UNKNOWN` in their targets. */
export function goldGraphs(documents: Document[], corpus: Pick<Corpus, "documents">, task: EventTask): GoldGraph[] {
  const marked = new Structure(learnSchema(corpus.documents));
  return documents.flatMap((document) =>
    readableWindows(document, task)
      .filter(({ given }) => given.length > 0 || !marked.needsGiven)
      .map((window) => new GoldGraph(document, window, task.structure, marked)),
  );
}

/** A document's annotations as the graph of one window. Arguments outside the window are left out. */
export class GoldGraph implements Targets {
  readonly nodes: Node[];
  readonly tokenTargets: Float32Array;
  /** An id's node, and the nodes of its equivalents: any of them is as right as the one annotated. */
  readonly #nodesOf = new Map<string, Node[]>();
  readonly #edges = new Map<Node, ({ target: Node; label: string } & Remarks)[]>();
  readonly #events = new Map<Node, { event: Event; args: Argument[] }[]>();

  /** `marked` is the structure of the document's own corpus, which may lack some of the model's types. */
  constructor(
    document: Document,
    readonly window: TokenWindow,
    private readonly structure: Structure,
    private readonly marked: Structure,
  ) {
    const { entities = [], events = [], relations = [], equivalences = [] } = document;
    const row = structure.nodeLabels.map((type): number => (marked.types.includes(type) ? 0 : UNKNOWN));
    row.push(...Array<number>(JOIN_LABELS).fill(UNKNOWN));
    this.tokenTargets = new Float32Array(window.tokens.length * row.length);
    window.tokens.forEach((_, token) => this.tokenTargets.set(row, token * row.length));

    this.nodes = givenNodes(window);
    for (const node of this.nodes) this.#nodesOf.set(node.entity!.id, [node]);
    for (const entity of entities) this.#addNode(entity.id, entity.type, entity);
    for (const { id, type, trigger } of events) this.#addNode(id, type, trigger);
    for (const ids of equivalences) {
      const nodes = ids.flatMap((id) => this.#nodes(id));
      for (const id of ids) this.#nodesOf.set(id, nodes);
    }
    for (const event of events) this.#addEvent(event);
    for (const { type, args, properties } of relations) {
      if (args.length === 2) this.#addEdges(args[0].ref, type, args[1].ref, properties);
    }
  }

  refutes({ type, token }: Node): boolean {
    return this.marked.types.includes(type) && this.#find(type, token) === undefined;
  }

  edgeTargets(pair: Pair): number[] {
    const present = this.#labelsOf(pair);
    const targets = this.structure.edgeLabels.map((label, number) =>
      pair.labels.includes(number) && this.marked.marks(pair.source.type, label)
        ? Number(present.includes(label))
        : UNKNOWN,
    );
    // A property is learned only on the relations that state it.
    for (const { type, name, value, label } of present.length > 0 ? this.structure.propertyValues : []) {
      const edges = this.#edges.get(pair.source)!.filter((edge) => edge.target === pair.target && edge.label === type);
      const stated = edges.flatMap(({ properties }) => properties?.[name] ?? []);
      if (stated.length > 0) targets[label] = Number(stated.includes(value));
    }
    return targets;
  }

  /** The pairs that are edges. */
  edgesAmong(pairs: Pair[]): Edge[] {
    return pairs.flatMap((pair) =>
      this.#labelsOf(pair)
        .slice(0, 1)
        .map((label) => ({ pair, label, score: 1 })),
    );
  }

  eventTargets(candidate: Candidate): number[] {
    const event = this.#eventOf(candidate);
    const modifiers = MODIFIERS.map((modifier) =>
      event && this.marked.schema.modifiers.includes(modifier) ? Number(event[modifier] === true) : UNKNOWN,
    );
    return [Number(event !== undefined), ...modifiers];
  }

  #labelsOf({ source, target }: Pair): string[] {
    return (this.#edges.get(source) ?? []).filter((edge) => edge.target === target).map(({ label }) => label);
  }

  /** The gold event that has the candidate's trigger and exactly its arguments. */
  #eventOf({ trigger, chosen }: Candidate): Event | undefined {
    const fills = ({ role, ref }: Argument, { label, pair }: (typeof chosen)[number]): boolean =>
      baseRole(role) === label && this.#nodes(ref).includes(pair.target);
    return this.#events
      .get(trigger)
      ?.find(
        ({ args }) =>
          args.length === chosen.length &&
          args.every((argument) => chosen.some((edge) => fills(argument, edge))) &&
          chosen.every((edge) => args.some((argument) => fills(argument, edge))),
      )?.event;
  }

  #nodes(id: string): Node[] {
    return this.#nodesOf.get(id) ?? [];
  }

  #find(type: string, token: number): Node | undefined {
    return this.nodes.find((node) => node.type === type && node.token === token);
  }

  /** A node sits on its longest word. */
  #addNode(id: string, type: string, span: Span): void {
    const { tokens } = this.window;
    if (!overlaps(span, { start: tokens[0].start, end: tokens[tokens.length - 1].end })) return;
    const first = tokens.findIndex((token) => overlaps(token, span));
    if (first < 0 || !this.structure.nodeLabels.includes(type)) return;
    const last = tokens.findLastIndex((token) => overlaps(token, span));
    let token = first;
    for (let other = first; other <= last; other++) {
      if (tokens[other].word.length > tokens[token].word.length) token = other;
    }
    const node = this.#find(type, token) ?? { type, token, span, score: 1 };
    if (!this.nodes.includes(node)) this.nodes.push(node);
    this.#nodesOf.set(id, [node]);

    const width = this.structure.nodeLabels.length + JOIN_LABELS;
    this.tokenTargets[token * width + this.structure.nodeLabels.indexOf(type)] = 1;
    for (let left = Math.max(0, first - 1); left <= last; left++) {
      const at = left * width + joinColumn(this.structure, type);
      this.tokenTargets[at] = Math.max(this.tokenTargets[at], Number(left >= first && left < last));
    }
  }

  #addEvent(event: Event): void {
    const [trigger] = this.#nodes(event.id) as (Node | undefined)[];
    if (!trigger) return;
    for (const { role, ref } of event.args) {
      const base = baseRole(role);
      this.#addEdges(event.id, base, ref);
      const owner = event.args.find((other) => other.role === `${SITE_OWNERS.get(base)}${role.slice(base.length)}`);
      if (owner) this.#addEdges(ref, SITE_OF, owner.ref);
    }
    const args = event.args.filter(
      ({ role, ref }) => this.#nodes(ref).length > 0 && !this.structure.role(event.type, baseRole(role))?.detail,
    );
    listAt(this.#events, trigger).push({ event, args });
  }

  #addEdges(from: string, label: string, to: string, properties?: Remarks["properties"]): void {
    for (const source of this.#nodes(from)) {
      for (const target of this.#nodes(to)) listAt(this.#edges, source).push({ target, label, properties });
    }
  }
}
