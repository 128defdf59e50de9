// Mutation fuzzing. FUZZ_RUNS=5000 FUZZ_SEED=2 npx vitest run test/fuzz runs it longer, on other cases.
import fc from "fast-check";
import { expect, vi } from "vitest";
import { LitmillError } from "../../src/document/errors.js";

const { FUZZ_RUNS, FUZZ_SEED = 1 } = process.env;
// A long run has no deadline, and in a short one the test's own catches a hang.
if (FUZZ_RUNS) vi.setConfig({ testTimeout: 0 });

/** The settings of a seeded property that makes `runs` runs, unless the environment asks for others. */
export const seeded = (runs) => ({ seed: Number(FUZZ_SEED), numRuns: Number(FUZZ_RUNS ?? runs) });

const MARKS = [..."\n\r\t \0\"'\\|,;:-*#%&<>/[]{}()", "\r\n", "\ufeff", "\u2028", "\u0301", "𝛼", "%E1%80%80", "%00"];
const NUMBERS = ["-1", "0", "1", "3", "1.5", "1e9", "4294967296", "9".repeat(30), "NaN", "0x1"];
const NAMES = ["", "__proto__", "constructor", "toString", "T1", "E1", "E2", "R1", "&#0;", "&#xD800;", "\\ud800"];
const VALUES = [null, true, -1, 0, 3, 1.5, 1e300, "", "x", "T1", "__proto__", [], [null], [[]], ["x"], {}, [{}]];

// Unbiased, or fast-check would mostly pick the first few places.
const place = fc.noBias(fc.nat());
const edits = fc.array(
  fc.record({
    kind: fc.noBias(fc.nat(9)),
    at: place,
    other: place,
    piece: fc.noBias(fc.constantFrom(...MARKS, ...NUMBERS, ...NAMES)),
    value: fc.noBias(fc.constantFrom(...VALUES)),
  }),
  { minLength: 1, maxLength: 3 },
);

/** Changes one match of the pattern. `change` also gets another match. */
function inOne(text, pattern, { at, other }, change) {
  const all = [...text.matchAll(pattern)];
  if (all.length === 0) return text;
  const { 0: found, index } = all[at % all.length];
  return text.slice(0, index) + change(found, all[other % all.length][0]) + text.slice(index + found.length);
}

function inJson(text, { at, value }, remove) {
  const places = [];
  let root;
  try {
    root = JSON.parse(text, function (key, item) {
      if (key !== "") places.push([this, key]);
      return item;
    });
  } catch {
    return undefined;
  }
  if (places.length === 0) return undefined;
  const [holder, key] = places[at % places.length];
  holder[key] = remove ? undefined : value;
  return `${JSON.stringify(root)}\n`;
}

/** `text` holds a byte in each character. */
function edited(text, edit) {
  const at = edit.at % (text.length + 1);
  const piece = Buffer.from(edit.piece).toString("latin1");
  const LINE_OR_TAG = /<[^<>]*>|[^\n<]+\n?/g;
  return [
    () => text.slice(0, at) + piece + text.slice(at),
    () => text.slice(0, at) + text.slice(at + 1 + (edit.other % 12)),
    () => text.slice(0, at) + String.fromCharCode(edit.other % 256) + text.slice(at + 1),
    () => text.slice(0, at),
    () => inOne(text, /\d+/g, edit, () => NUMBERS[edit.other % NUMBERS.length]),
    () => inOne(text, /\w+/g, edit, () => piece),
    () => inOne(text, /\w+/g, edit, (_word, other) => other),
    () => inOne(text, LINE_OR_TAG, edit, (line, other) => line + other),
    () => inJson(text, edit, false) ?? inOne(text, /\w+/g, edit, () => NAMES[edit.other % NAMES.length]),
    () => inJson(text, edit, edit.other % 2) ?? inOne(text, LINE_OR_TAG, edit, () => ""),
  ][edit.kind]();
}

/** The content after one to three slips: in its bytes, numbers, words, lines, tags or JSON values. */
export function mutants(content) {
  const original = Buffer.from(content).toString("latin1");
  return edits.map((list) => list.reduce(edited, original));
}

/** Runs `check` on the bytes of each mutant. A failure prints the least mutant that shows it. */
export function fuzz(content, runs, check) {
  return fc.assert(
    fc.asyncProperty(mutants(content), async (text) => void (await check(Buffer.from(text, "latin1")))),
    seeded(runs),
  );
}

/** Errors are wrapped on their way out, so a slip of the program's own shows only as the cause. */
export function expectDeliberate(error) {
  if (!(error instanceof LitmillError)) throw error;
  for (let { cause } = error; cause; cause = cause.cause) {
    const isSlip = [TypeError, RangeError, ReferenceError, URIError].includes(cause.constructor);
    if (isSlip && cause.code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw cause;
  }
}

export function expectRefusalOf(error, file) {
  expectDeliberate(error);
  expect(error.place.file).toContain(file);
}
