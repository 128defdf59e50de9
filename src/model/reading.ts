import type { Candidate } from "./events/candidates.js";
import type { Node, Pair } from "./events/graph.js";
import type { TokenWindow } from "./features/tokens.js";

/** A network's view of one batch of windows. Each stage is asked once, in order, and never about nothing. */
export interface Reading {
  /** A row a token: an event model's confidence in each node label, or a tagger's logits. */
  tokens: Float32Array;
  /** A row a pair: the confidence in each edge label. */
  edges(nodes: Node[][], pairs: Pair[]): Promise<Float32Array>;
  /** A row a candidate: the confidence that it is an event, then that in each modifier. */
  events(nodes: Node[][], candidates: Candidate[]): Promise<Float32Array>;
}

/** All that decoding needs to know of a network, whatever its family. */
export interface Network {
  read: (windows: TokenWindow[]) => Promise<Reading>;
}

/** An ensemble: the mean of its members' confidences, at every stage. */
export function averaged(members: Network[]): Network {
  if (members.length === 1) return members[0];
  return {
    async read(windows) {
      const readings: Reading[] = [];
      for (const member of members) readings.push(await member.read(windows));
      async function mean(ask: (reading: Reading) => Promise<Float32Array> | Float32Array): Promise<Float32Array> {
        let sum: Float32Array | undefined;
        for (const reading of readings) {
          const scores = await ask(reading);
          sum ??= new Float32Array(scores.length);
          for (let at = 0; at < scores.length; at++) sum[at] += scores[at] / readings.length;
        }
        return sum!;
      }
      return {
        tokens: await mean(({ tokens }) => tokens),
        edges: (nodes, pairs) => mean((reading) => reading.edges(nodes, pairs)),
        events: (nodes, candidates) => mean((reading) => reading.events(nodes, candidates)),
      };
    },
  };
}

/** A network that reads each batch once, and runs a later stage again only if its candidates have changed. */
export function remembering(network: Network): Network {
  const readings = new Map<TokenWindow[], Reading>();
  return {
    async read(windows) {
      if (readings.has(windows)) return readings.get(windows)!;
      const reading = await network.read(windows);
      // Only the last answer is kept, because a stage may build on the last call of the one before.
      const [edges, events] = [lastAnswer(), lastAnswer()];
      const nodesKey = (nodes: Node[][]): unknown => nodes.map((all) => all.map(({ type, token }) => [type, token]));
      const candidateKey = ({ chosen }: Candidate): unknown => chosen.map(({ pair }) => pair.index);
      return readings
        .set(windows, {
          tokens: reading.tokens,
          edges: (nodes, pairs) => edges(nodesKey(nodes), () => reading.edges(nodes, pairs)),
          events: (nodes, candidates) =>
            events([nodesKey(nodes), candidates.map(candidateKey)], () => reading.events(nodes, candidates)),
        })
        .get(windows)!;
    },
  };
}

function lastAnswer(): (question: unknown, ask: () => Promise<Float32Array>) => Promise<Float32Array> {
  let last: { key: string; answer: Promise<Float32Array> } | undefined;
  return (question, ask) => {
    const key = JSON.stringify(question);
    if (last?.key !== key) last = { key, answer: ask() };
    return last.answer;
  };
}
