import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { LitmillError, messageOf } from "../../document/errors.js";
import { replaceFile } from "../../stored-files.js";
import { decodeSafetensors, encodeSafetensors } from "../storage/safetensors.js";
import type { Optimizer } from "./optimizer.js";

const CHECKPOINT_FORMAT = "1";

/** The optimiser's state after an epoch. `run` identifies the data and settings that it belongs to. */
export class Checkpoint {
  constructor(
    private readonly file: string,
    private readonly run: string,
  ) {}

  async save({ state, counters }: Optimizer, epochs: number): Promise<void> {
    const tensors = new Map(Object.entries(state).map(([name, data]) => [name, { shape: [data.length], data }]));
    const metadata = {
      format: CHECKPOINT_FORMAT,
      run: this.run,
      epochs: String(epochs),
      counters: JSON.stringify(counters),
    };
    await replaceFile(this.file, encodeSafetensors({ tensors, metadata }));
  }

  /** Restores the optimiser if there is a checkpoint, and returns the number of epochs done. */
  async restore(optimizer: Optimizer): Promise<number> {
    const { file } = this;
    if (!existsSync(file)) return 0;
    try {
      const { tensors, metadata } = decodeSafetensors(await readFile(file));
      if (metadata.format !== CHECKPOINT_FORMAT) throw new Error(`it has format ${metadata.format}`);
      if (metadata.run !== this.run) throw new Error("it was made with other data or settings");
      for (const [name, values] of Object.entries(optimizer.state)) values.set(tensors.get(name)!.data);
      optimizer.counters = JSON.parse(metadata.counters) as Optimizer["counters"];
      return Number(metadata.epochs);
    } catch (cause) {
      const reason = `cannot resume, since ${messageOf(cause)}; delete it to start again, or train into another folder`;
      throw new LitmillError("BAD_MODEL", reason, { file, cause });
    }
  }
}
