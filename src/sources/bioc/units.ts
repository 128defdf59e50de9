import { offsetsOf } from "../../document/offsets.js";
import type { BiocSentence } from "./structure.js";

/** Measures one text in a unit of offsets. Past the text's end, one unit is one index. */
export interface Ruler {
  length: number;
  toIndex: (offset: number) => number;
}

export type Unit = (text: string) => Ruler;

const indices: Unit = (text) => ({ length: text.length, toIndex: (offset) => offset });

export const codePoints: Unit = (text) => {
  const { toCodePoint, toIndex } = offsetsOf(text);
  return { length: toCodePoint(text.length), toIndex };
};

const bytes: Unit = (text) => {
  const length = Buffer.byteLength(text);
  if (length === text.length) return indices(text);
  const indexOfByte = new Uint32Array(length);
  let [byte, index] = [0, 0];
  for (const character of text) {
    indexOfByte.fill(index, byte, (byte += Buffer.byteLength(character)));
    index += character.length;
  }
  return { length, toIndex: (offset) => indexOfByte[offset] ?? offset - length + text.length };
};

/** How well a unit explains a document: by its quotations, and failing those by where its passages begin. */
function fit(unit: Unit, stretches: BiocSentence[]): number {
  let score = 0;
  for (const [at, { offset, text, annotations }] of stretches.entries()) {
    const { length, toIndex } = unit(text);
    if (stretches[at + 1]?.offset === offset + length + 1) score += 1 / stretches.length;
    for (const { locations, text: quoted } of annotations) {
      const pieces = locations.map(({ offset: start, length }) =>
        text.slice(toIndex(start - offset), toIndex(start + length - offset)),
      );
      if (pieces.join(" ") === quoted) score++;
    }
  }
  return score;
}

/** BioC's DTD asks for UTF-8 bytes, most tools count code points, and Java's count string indices. No file says which. */
export function unitOf(stretches: BiocSentence[]): Unit {
  if (stretches.every(({ text }) => Buffer.byteLength(text) === text.length)) return indices;
  const units = [codePoints, bytes, indices];
  const scores = units.map((unit) => fit(unit, stretches));
  return units[scores.indexOf(Math.max(...scores))];
}
