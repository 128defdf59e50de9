import { groupBy, inBatchesByLength } from "../collections.js";
import { listCandidates } from "../events/candidates.js";
import { type GoldGraph, goldGraphs } from "../events/gold.js";
import { givenNodes, JOIN_LABELS, listPairs } from "../events/graph.js";
import type { Schema } from "../events/schema.js";
import type { Structure } from "../events/structure.js";
import { EventTask } from "../events/task.js";
import { Random } from "../random.js";
import type { WordVectors } from "../storage/vectors.js";
import type { Optimizer } from "../training/optimizer.js";
import type { Pass } from "../training/pass.js";
import type { Corpus, Recipe, Regimen } from "../training/regimen.js";
import { type CandidateWindow, type Stage, stageShapes, WindowCutter, windowFeed } from "./candidates.js";

interface Example {
  stage: Stage;
  /** Cut when needed: a corpus has hundreds of thousands. */
  cut: () => CandidateWindow;
  targets: ArrayLike<number> & Iterable<number>;
}

/** A stage stops after this many epochs without a lower validation loss. */
const PATIENCE = 10;

/** Where nearly all candidates are negative. */
const SAMPLED_STAGES: Stage[] = ["nodes", "edges"];

/** The paper's protocol: a network for each stage, by plain Adam on gold graphs, each stopped early by itself. */
export class WindowRegimen implements Regimen<Example> {
  readonly vocabulary = [];
  readonly optimizer = { weightDecay: 0, longestGradient: Infinity };
  readonly #training: Map<Stage, Example[]>;
  readonly #validation: Map<Stage, Example[]>;

  constructor(
    schema: Schema,
    private readonly recipe: Recipe,
    corpora: Corpus[],
    private readonly vectors: WordVectors,
  ) {
    const task = new EventTask(schema);
    const stages = stageShapes(task.structure);
    [this.#training, this.#validation] = (["documents", "held"] as const).map((part) => {
      const graphs = corpora.flatMap((corpus) => goldGraphs(corpus[part], corpus, task));
      const examples = graphs.flatMap((gold) => examplesOf(gold, task.structure));
      return groupBy(
        examples.filter(({ stage }) => stages.has(stage)),
        ({ stage }) => stage,
      );
    });
  }

  rateAt(): number {
    return this.recipe.rate;
  }

  batches(random: Random, { counters }: Optimizer): Example[][] {
    const running = [...this.#training].filter(([stage]) => (counters[`${stage} stale`] ?? 0) < PATIENCE);
    return random.shuffled(running.flatMap(([, examples]) => this.#draw(examples, random)));
  }

  addLosses(pass: Pass, batch: Example[]): void {
    const { stage } = batch[0];
    const { logits } = pass.run(
      stage,
      windowFeed(
        batch.map(({ cut }) => cut()),
        this.vectors,
      ),
    );
    // Sampling raises the odds of a positive. Adding that to the logits here keeps it out of the weights.
    const sampledOdds = -Math.log(this.#negativeShare(stage));
    pass.addLabelLoss(logits, Float32Array.from(batch.flatMap(({ targets }) => [...targets])), sampledOdds);
  }

  endEpoch({ counters, views }: Optimizer, lossOf: (addLosses: (pass: Pass) => void) => number): void {
    for (const stage of this.#training.keys()) {
      if (counters[`${stage} stale`] >= PATIENCE) continue;
      // The same sample every time, or the losses could not be compared.
      const held = this.#draw(this.#validation.get(stage) ?? [], new Random(this.recipe.seed));
      const losses = held.map((batch) => lossOf((pass) => this.addLosses(pass, batch)));
      const loss = losses.reduce((sum, part) => sum + part, 0);
      // With nothing to validate on the loss is always 0, and the latest weights are kept.
      if (loss > (counters[`${stage} loss`] ?? Infinity)) {
        counters[`${stage} stale`]++;
        continue;
      }
      Object.assign(counters, { [`${stage} loss`]: loss, [`${stage} stale`]: 0 });
      for (const [name, kept] of views.kept) if (name.startsWith(`${stage}.`)) kept.set(views.weights.get(name)!);
    }
  }

  #negativeShare(stage: Stage): number {
    return SAMPLED_STAGES.includes(stage) ? (this.recipe.negatives ?? 1) : 1;
  }

  #draw(examples: Example[], random: Random): Example[][] {
    const drawn = examples.filter(
      ({ stage, targets }) => [...targets].includes(1) || random.next() < this.#negativeShare(stage),
    );
    return inBatchesByLength(drawn, this.recipe.batch, ({ cut }) => cut().tokens.length, random);
  }
}

function examplesOf(gold: GoldGraph, structure: Structure): Example[] {
  const { tokens } = gold.window;
  const examples: Example[] = [];

  const ofGiven = new WindowCutter(structure, tokens, givenNodes(gold.window));
  const labels = structure.nodeLabels.length;
  tokens.forEach(({ entity }, token) => {
    const row = token * (labels + JOIN_LABELS);
    const targets = gold.tokenTargets.subarray(row, row + labels);
    if (!entity) examples.push({ stage: "nodes", cut: () => ofGiven.around(token), targets });
  });

  const cutter = new WindowCutter(structure, tokens, gold.nodes);
  const pairs = listPairs(structure, [gold.nodes]);
  for (const pair of pairs)
    examples.push({ stage: "edges", cut: () => cutter.ofPair(pair), targets: gold.edgeTargets(pair) });

  for (const candidate of listCandidates(structure, [gold.nodes], gold.edgesAmong(pairs))) {
    const { trigger } = candidate;
    const [isEvent, ...modifiers] = gold.eventTargets(candidate);
    examples.push({ stage: "events", cut: () => cutter.ofCandidate(candidate), targets: [isEvent] });
    if (isEvent)
      examples.push({ stage: "modifiers", cut: () => cutter.around(trigger.token, [trigger]), targets: modifiers });
  }
  return examples;
}
