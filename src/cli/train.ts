import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import { LitmillError, messageOf } from "../document/errors.js";
import { ARCHITECTURES } from "../model/network/architecture.js";
import type { ModelCard } from "../model/storage/model-folder.js";
import type { Accuracy } from "../model/training/validation.js";
import {
  FAMILY_DEFAULTS,
  TRAIN_DEFAULTS as DEFAULTS,
  type TrainOptions,
  type TrainProgress,
} from "../training/options.js";
import { train } from "../training/train.js";
import { collect, commaList } from "./option-values.js";

type Flags = Omit<TrainOptions, "about"> & { about?: string };

export function define(program: Command): void {
  program
    .command("train")
    .description("train a model on annotated corpora; the same command resumes an interrupted run")
    .argument("<CORPUS...>", "each INPUT is one corpus, and types that it does not mark are left out of its loss")
    .requiredOption("-o, --out <folder>", "the model's folder")
    .option("--kind <kind>", "entities (a tagger) or events (default: events if the corpus has events or relations)")
    .option("--architecture <name>", ARCHITECTURES.join(", "), (name) => name.toLowerCase(), DEFAULTS.architecture)
    .option("--auxiliary <input>", "a corpus that only helps the encoder (repeatable)", collect)
    .option("--auxiliary-share <share>", "of their sentences drawn each epoch", Number, DEFAULTS.auxiliaryShare)
    .option("--init <model>", "start from this model's weights (a name or a folder)")
    .option("--teacher <model>", "also learn this model's confidences on the unlabelled documents")
    .option("--unlabelled <input>", "documents with entities alone, drawn like auxiliary ones (repeatable)", collect)
    .option("--read-names", "read the words of given entities, and not only their types")
    .option("--cross-sentences", "also look for arguments in the sentence before")
    .option("--exclude <input>", "a scoring set: documents that overlap it are not trained on (repeatable)", collect)
    .option("--ignore <types>", "types to leave out, comma-separated", commaList)
    .option("--undirected <types>", "types of relation whose arguments may stand in either order", commaList)
    .option("--validation <share>", "of the documents held out to fit thresholds on", Number, DEFAULTS.validation)
    .option("--task <task>", "the evaluate task that scores them (default: entities, events or relations)")
    .option("--epochs <n>", `passes over the corpus ${byFamily("epochs")}`, Number)
    .option("--batch <n>", `sentences or candidates a step ${byFamily("batch")}`, Number)
    .option("--rate <rate>", `peak learning rate ${byFamily("rate")}`, Number)
    .option("--dropout <rate>", `dropout rate ${byFamily("dropout")}`, Number)
    .option("--negatives <share>", "of a window network's negative candidates drawn each epoch (default: 1)", Number)
    .option("--ensemble <n>", "train this many networks, each on its own split, and average them", Number)
    .option("--keep <n>", "average only the best of them (default: all)", Number)
    .option("--jobs <n>", "how many of them train side by side (default: one for each core)", Number)
    .option("--units <n>", "LSTM units a direction", Number, DEFAULTS.units)
    .option("--layers <n>", "LSTM layers", Number, DEFAULTS.layers)
    .option("--seed <n>", "decides the split, the first weights and the order", Number, DEFAULTS.seed)
    .option("--vectors <file>", "word2vec text or binary file (default: the shipped vectors)")
    .option("--vector-words <n>", "how many of its words to keep", Number, DEFAULTS.vectorWords)
    .option("--link-vectors", "refer to the .safetensors file of vectors; do not copy it into the model")
    .option("--about <file>", "JSON with the model's summary, licence and data credits, for model.json")
    .action(async (inputs: string[], flags: Flags) => {
      // TensorFlow's matrix product moves the stack into a heap buffer, which any handled signal then
      // overruns. Node handles this one to follow the terminal's size, and it must not end a long run.
      if (process.stderr.isTTY) process.removeAllListeners("SIGWINCH");
      const command = ["litmill", ...process.argv.slice(2).map(quoted)].join(" ");
      const { scores = [] } = await train(inputs, {
        ...flags,
        about: { ...(await readAbout(flags.about)), training: { command } },
        onProgress: report,
        onWarning: (message) => console.error(`litmill: ${message}`),
        onError(error) {
          console.error(`litmill: ${error.message}`);
          process.exitCode = 1;
        },
      });
      for (const score of scores) console.error(`with fitted thresholds: validation ${describe(score)}`);
      console.error(`wrote ${flags.out}`);
    });
}

function byFamily(option: keyof typeof FAMILY_DEFAULTS.window): string {
  return `(default: ${FAMILY_DEFAULTS.encodeOnce[option]}; window networks: ${FAMILY_DEFAULTS.window[option]})`;
}

async function readAbout(file?: string): Promise<ModelCard> {
  try {
    const card = file === undefined ? {} : (JSON.parse(new TextDecoder().decode(await readFile(file))) as ModelCard);
    return { summary: card.summary, licence: card.licence, data: card.data, rules: card.rules };
  } catch (cause) {
    throw new LitmillError("BAD_OPTION", messageOf(cause), { file, cause });
  }
}

function quoted(word: string): string {
  return /^[\w./,:=@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function describe({ precision, recall, f }: Accuracy): string {
  return `P ${precision.toFixed(1)}, R ${recall.toFixed(1)}, F ${f.toFixed(1)}`;
}

function report(progress: TrainProgress): void {
  const live = process.stderr.isTTY;
  const prefix = `${live ? "\r\x1b[K" : ""}${progress.member ? `network ${progress.member}: ` : ""}`;
  if (progress.stage === "start") {
    const resumed = progress.resumedAfter > 0 ? `; resuming after epoch ${progress.resumedAfter}` : "";
    console.error(`${prefix}${progress.parameters} weights${resumed}`);
    return;
  }
  const epoch = `${prefix}epoch ${progress.epoch}/${progress.epochs}`;
  if (progress.stage === "epoch") {
    const { loss, validation, examples, seconds } = progress;
    const scores = validation ? `, validation ${describe(validation)}` : "";
    console.error(`${epoch}: loss ${loss.toFixed(3)}${scores}, ${examples} examples in ${seconds.toFixed(0)} s`);
  } else if (live) {
    process.stderr.write(`${epoch}: ${Math.floor(100 * progress.share)}%`);
  }
}
