import { type Argument, baseRole, type Document, type Event, type Span } from "../../document/record.js";
import { listAt } from "../collections.js";
import { overlap, type TokenWindow } from "../features/tokens.js";
import { UNKNOWN } from "../training/pass.js";
import type { Candidate } from "./candidates.js";
import { givenNodes, JOIN_LABELS, joinColumn, type Node } from "./graph.js";
import { SITE_OF, SITE_OWNERS, type Structure } from "./structure.js";

/** A document's annotations as the graph of one window. Arguments outside the window are left out. */
export class GoldGraph {
  readonly nodes: Node[];
  /** The first stage's targets, a row a token. */
  readonly tokenTargets: Float32Array;
  /** An id's node, and the nodes of its equivalents: any of them is as right as the one annotated. */
  readonly #nodesOf = new Map<string, Node[]>();
  readonly #edges = new Map<Node, { target: Node; label: string }[]>();
  readonly #events = new Map<Node, { event: Event; args: Argument[] }[]>();

  /** `marked` is the structure of the document's own corpus, which may lack some of the model's types. */
  constructor(
    document: Document,
    readonly window: TokenWindow,
    private readonly structure: Structure,
    readonly marked: Structure,
  ) {
    const { entities = [], events = [], relations = [], equivalences = [] } = document;
    const row = structure.nodeLabels.map((type): number => (marked.types.includes(type) ? 0 : UNKNOWN));
    row.push(...Array<number>(JOIN_LABELS).fill(UNKNOWN));
    this.tokenTargets = Float32Array.from(window.tokens.flatMap(() => row));

    this.nodes = givenNodes(window);
    for (const node of this.nodes) this.#nodesOf.set(node.entity!.id, [node]);
    for (const entity of entities) {
      if (structure.nodeLabels.includes(entity.type)) this.#addNode(entity.id, entity.type, entity);
    }
    for (const { id, type, trigger } of events) this.#addNode(id, type, trigger);
    for (const ids of equivalences) {
      const nodes = ids.flatMap((id) => this.#nodes(id));
      for (const id of ids) this.#nodesOf.set(id, nodes);
    }
    for (const event of events) this.#addEvent(event);
    for (const { type, args } of relations) if (args.length === 2) this.#addEdges(args[0].ref, type, args[1].ref);
  }

  has({ type, token }: Node): boolean {
    return this.#find(type, token) !== undefined;
  }

  labelsBetween(source: Node, target: Node): string[] {
    return (this.#edges.get(source) ?? []).filter((edge) => edge.target === target).map(({ label }) => label);
  }

  /** The gold event that has the candidate's trigger and exactly its arguments. */
  eventOf({ trigger, chosen }: Candidate): Event | undefined {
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
    const first = tokens.findIndex((token) => overlap(token, span));
    if (first < 0) return;
    const last = tokens.findLastIndex((token) => overlap(token, span));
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

  #addEdges(from: string, label: string, to: string): void {
    for (const source of this.#nodes(from)) {
      for (const target of this.#nodes(to)) listAt(this.#edges, source).push({ target, label });
    }
  }
}
