import { decodeSafetensors, encodeSafetensors } from "./safetensors.js";

const VECTORS_FORMAT = "1";

/** A vector's length for each unit of √width: 7 at 100 dimensions, on a par with the learned inputs. */
const COMPONENT_SIZE = 0.7;

/** One byte a component covers almost six standard deviations. */
const STEP = 1 / 32;

/** Frozen word vectors, looked up by word form. */
export class WordVectors {
  readonly width: number;
  readonly #rows = new Map<string, number>();

  private constructor(
    forms: string[],
    private readonly table: Int8Array,
  ) {
    this.width = table.length / forms.length;
    forms.forEach((form, row) => this.#rows.set(form, row));
  }

  /** Centres the vectors and gives them all one length, so that any source suits the same network. */
  static from(vectors: Map<string, Float32Array>): WordVectors {
    const rows = [...vectors.values()];
    const mean = new Float32Array(rows[0].length);
    for (const row of rows) row.forEach((value, column) => (mean[column] += value / rows.length));
    const table = new Int8Array(rows.length * mean.length);
    rows.forEach((row, index) => {
      const centred = row.map((value, column) => value - mean[column]);
      const scale = (COMPONENT_SIZE * Math.sqrt(mean.length)) / (Math.hypot(...centred) || 1) / STEP;
      table.set(
        centred.map((value) => Math.max(-127, Math.min(127, Math.round(value * scale)))),
        index * mean.length,
      );
    });
    return new WordVectors([...vectors.keys()], table);
  }

  static decode(bytes: Buffer): WordVectors {
    const { tensors, metadata } = decodeSafetensors(bytes);
    if (metadata.format !== VECTORS_FORMAT) throw new Error(`its format is ${metadata.format}, not ${VECTORS_FORMAT}`);
    const [words, table] = [tensors.get("forms"), tensors.get("vectors")];
    if (!words || !(table?.data instanceof Int8Array)) throw new Error("it holds no word vectors");
    const forms = new TextDecoder().decode(words.data).split("\n");
    if (forms.length !== table.shape[0]) throw new Error(`it has ${forms.length} words for ${table.shape[0]} vectors`);
    return new WordVectors(forms, table.data);
  }

  encode(): Buffer {
    const forms = Buffer.from([...this.#rows.keys()].join("\n"));
    return encodeSafetensors({
      metadata: { format: VECTORS_FORMAT },
      tensors: new Map([
        ["vectors", { shape: [this.#rows.size, this.width], data: this.table }],
        ["forms", { shape: [forms.length], data: forms }],
      ]),
    });
  }

  /** The length of every vector. */
  get length(): number {
    return COMPONENT_SIZE * Math.sqrt(this.width);
  }

  /** Writes a form's vector into `matrix` from `offset` on. For an unknown form it writes nothing. */
  copy(form: string, matrix: Float32Array, offset: number, scale = 1): void {
    const found = this.#rows.get(form);
    if (found === undefined) return;
    for (let column = 0; column < this.width; column++) {
      matrix[offset + column] = this.table[found * this.width + column] * STEP * scale;
    }
  }
}
