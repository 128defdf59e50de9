import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { LitmillError } from "../document/errors.js";
import { replaceFile, sha256 } from "../stored-files.js";
import { loadModels, type ModelCard, readDescription, saveModel } from "../model/storage/model-folder.js";
import { ensembleOf } from "../model/model.js";
import { weightsDigest } from "../model/training/fit.js";
import { packagePath } from "../package-root.js";
import { readCorpora } from "./corpora.js";
import type { MemberJob, MemberMessage } from "./member-process.js";
import { readForebears, readVectors } from "./network.js";
import type { TrainSettings } from "./options.js";

/**
 * The paper's mixed ensemble: networks on random splits by document, of which the best by validation F
 * are averaged. Each is a model of its own under `members/`, so a rerun trains only those that are missing.
 */
export async function trainEnsemble(inputs: string[], settings: TrainSettings): Promise<ModelCard> {
  const { out, ensemble, keep, jobs } = settings;
  const vectors = join(out, "members", "vectors.safetensors");
  await claimFolder(inputs, settings, vectors);

  const members = Array.from({ length: ensemble }, (_, index) => ({
    number: index + 1,
    folder: join(out, "members", String(index + 1)),
    seed: settings.seed + index,
  }));
  const waiting = members.filter(({ folder }) => !existsSync(join(folder, "model.json")));
  const failure = new AbortController();
  const warned = new Set<string>();
  const onWarning = (message: string): void => {
    if (!warned.has(message)) settings.onWarning(message);
    warned.add(message);
  };
  const signal = settings.signal ? AbortSignal.any([settings.signal, failure.signal]) : failure.signal;
  async function work(): Promise<void> {
    for (let next = waiting.shift(); next && !signal.aborted; next = waiting.shift()) {
      const { number, folder, seed } = next;
      const onProgress: TrainSettings["onProgress"] = (progress) =>
        settings.onProgress({ ...progress, member: number });
      const own = { out: folder, seed, vectors, linkVectors: true, about: {}, onProgress, onWarning, signal };
      await trainMember({ inputs, settings: { ...settings, ...own } }).catch((error) => failure.abort(error));
    }
  }
  await Promise.all(Array.from({ length: jobs }, work));
  signal.throwIfAborted();

  const trained = await Promise.all(
    members.map(async (member) => ({ ...member, ...(await readDescription(member.folder)) })),
  );
  const ranked = trained
    .map((member) => ({ ...member, f: member.scores?.[0]?.f }))
    .sort((a, b) => (b.f ?? 0) - (a.f ?? 0));
  const kept = await loadModels(ranked.slice(0, keep).map(({ folder }) => folder));

  const card: ModelCard = {
    ...settings.about,
    training: {
      ...trained[0].training,
      ...settings.about.training,
      members: ranked.map(({ seed, f }, rank) => ({ seed, validationF: f, kept: rank < keep })),
    },
    // Between them the members have trained on every document, so none is left to score the ensemble on.
    scores: [],
  };
  await saveModel(
    out,
    ensembleOf(kept, basename(resolve(out))),
    card,
    settings.linkVectors ? settings.vectors : undefined,
  );
  return card;
}

const MEMBER_SETTINGS = (
  "kind architecture auxiliaryShare validation task epochs batch rate dropout units negatives seed " +
  "readNames crossSentences"
).split(" ") as (keyof TrainSettings)[];

/** Stores the vectors that the members share, and refuses members that an unlike run left. */
async function claimFolder(inputs: string[], settings: TrainSettings, vectorsFile: string): Promise<void> {
  const recipe = MEMBER_SETTINGS.map((name) => settings[name]);
  const { corpora, unlabelled } = await readCorpora(inputs, settings);
  const data = [...corpora, ...unlabelled].map((part) => sha256(JSON.stringify(part)));
  const forebears = (await readForebears(settings)).map((model) => model && weightsDigest(model));
  const vectors = (await readVectors(settings)).encode();
  const run = sha256(JSON.stringify([recipe, data, forebears, sha256(vectors)]));

  const folder = join(settings.out, "members");
  const mark = join(folder, "run.sha256");
  if (existsSync(mark) && (await readFile(mark, "utf8")) !== run) {
    const reason = "these networks were trained with other data or settings; delete them, or train into another folder";
    throw new LitmillError("BAD_MODEL", reason, { file: folder });
  }
  await replaceFile(vectorsFile, vectors);
  await replaceFile(mark, run);
}

async function trainMember({ inputs, settings }: MemberJob): Promise<void> {
  const { signal, ...rest } = settings;
  const child = fork(packagePath("dist", "src", "training", "member-process.js"), { signal });
  let failure: LitmillError | undefined;
  child.on("message", (message: MemberMessage) => {
    if ("progress" in message) settings.onProgress(message.progress);
    else if ("warning" in message) settings.onWarning(message.warning);
    else failure = new LitmillError(message.failed.code, message.failed.reason, message.failed.place);
  });
  child.send({ inputs, settings: rest });
  const [status, killedBy] = (await once(child, "close")) as [number | null, string | null];
  if (status !== 0) {
    throw (
      failure ?? new LitmillError("BAD_MODEL", `its training ended with ${killedBy ?? status}`, { file: settings.out })
    );
  }
}
