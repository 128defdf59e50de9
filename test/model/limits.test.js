import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { extract } from "../../src/transforms/extract.js";

/** Each word in capitals is a protein, `copies` times over. */
function given(id, text, copies = 1) {
  const names = [...text.matchAll(/[A-Z]{2}\w+/g)].flatMap((match) => Array(copies).fill(match));
  const entities = names.map(({ 0: name, index: start }, at) => {
    return { id: `T${at + 1}`, type: "Protein", start, end: start + name.length, text: name };
  });
  return { format: 1, id, text, entities };
}

async function run(...documents) {
  const [warnings, errors] = [[], []];
  const handlers = { onWarning: (one) => warnings.push(one), onError: (error) => errors.push(error.message) };
  const stage = extract({ ...handlers, models: ["genia"], givenEntities: true, workers: 1 });
  return { documents: await Readable.from(documents).pipe(stage).toArray(), warnings, errors };
}

const list = (count) => Array.from({ length: count }, (_, at) => `SMAD${at}`).join(", ");

test("within the limits, nothing is said", async () => {
  const short = given("short", `TNF induced the expression of ${list(3)} and RELA.`);
  const crowded = given("crowded", "MDM2 binds TP53.", 11);
  expect(await run(short, crowded)).toMatchObject({
    documents: [{ id: "short" }, { id: "crowded" }],
    warnings: [],
    errors: [],
  });
});

test("each limit that may cost events is told, and too many entities cost only their document", async () => {
  const { documents, warnings, errors } = await run(
    given("long", `We measured the expression of ${list(500)} and RELA.`),
    given("heaped", "MDM2 is expressed.", 201),
    given("grouped", "MDM2 binds TP53.", 20),
    given("copied", "TNF induced the expression of RELA.", 15),
  );
  expect(documents.map(({ id }) => id)).toEqual(["long", "grouped", "copied"]);
  expect(errors).toEqual(["document heaped: a window has more than the limit of 200 entities"]);
  expect(warnings).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^sentences of more than 160 tokens/),
      expect.stringMatching(/^document grouped: .* only their smallest groupings/),
      expect.stringMatching(/^document copied: .* only the 200 likeliest/),
    ]),
  );
});
