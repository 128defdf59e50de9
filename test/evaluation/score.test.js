import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scoreDocuments } from "../../src/evaluation/score.js";
import { annotated, countsOf } from "./annotated.js";

const TEXT = "Akt binds Bad and induces Bcl2.";
const LINES = "T1 Protein Akt; T2 Protein Bad; T3 Protein Bcl2; E1 Binding [binds] Theme:T1 Theme2:T2";
const document = (id, lines = LINES, text = TEXT) => annotated(text, lines, id);

function scoreKeepingErrors(gold, predicted) {
  const errors = [];
  const scores = scoreDocuments(gold, predicted, { task: "ge11", onError: ({ message }) => errors.push(message) });
  return { counts: countsOf(scores.total), errors };
}

test("documents pair by id; a missing prediction is a miss, and one without gold is not scored", () => {
  const { total, documents } = scoreDocuments([document("a"), document("b")], [document("c"), document("b")], {
    task: "GE11",
  });
  expect(total).toMatchObject({ precision: 100, recall: 50 });
  expect(total.f).toBeCloseTo(66.67, 2);
  expect(documents).toEqual({ gold: 2, withoutPrediction: ["a"], withoutGold: ["c"] });
});

describe("a bad document costs only itself", () => {
  const gold = [document("a"), document("b")];

  test.each([
    [document("a", LINES, `The ${TEXT}`), 'the text has "The Akt binds Bad an" at offset 0, where gold has "Akt'],
    [document("a", `${LINES}; E2 Regulation [induces] Theme:E2`), "event E2 is its own argument"],
    [document("a", `${LINES}; E2 Regulation [induces] Theme:T9`), "event E2 refers to T9"],
  ])("in the predictions: %#", (bad, reason) => {
    expect(scoreKeepingErrors(gold, [bad, gold[1]])).toEqual({
      counts: "1/2 1/1",
      errors: [expect.stringContaining(`document a: in the predictions, ${reason}`)],
    });
    expect(() => scoreDocuments(gold, [bad], { task: "ge11" })).toThrow(reason);
  });

  test("in the gold", () => {
    const bad = document("a", "E1 Regulation [induces] Theme:E1");
    expect(scoreKeepingErrors([bad, gold[1]], gold)).toEqual({
      counts: "1/1 1/1",
      errors: ["document a: in the gold, event E1 is its own argument"],
    });
  });

  test("when its id is taken", () => {
    expect(scoreKeepingErrors(gold, [...gold, document("a", "")])).toEqual({
      counts: "2/2 2/2",
      errors: [expect.stringContaining("document a: occurs more than once in the predictions")],
    });
  });
});

test("texts may differ in white space that moves no offset", () => {
  const respaced = document("a", LINES, `${TEXT.replace(" and", "\nand")}\n`);
  expect(scoreKeepingErrors([document("a")], [respaced])).toEqual({ counts: "1/1 1/1", errors: [] });
});

test.each([
  [{ task: "ge12" }, /"ge12" is no task; choose from ge09, ge11/],
  [{ task: "constructor" }, /is no task/],
  [{ task: "cg13", mode: "core" }, /"core" is no mode for cg13; choose from primary, strict$/],
  [{ task: "ge11", ignoreTypes: true }, /only the task entities/],
])("%j is refused", (options, message) => {
  expect(() => scoreDocuments([], [], options)).toThrow(message);
});

test.each(["ge11", "id11", "events"])("%s gives 100 to gold's own events, renamed and reordered", (task) => {
  const pick = fc.nat({ max: 99 });
  const events = fc.array(fc.tuple(fc.constantFrom("binds", "induces"), pick, pick), { minLength: 1, maxLength: 8 });
  const linesOf = (choices, rename) => {
    const target = (choice, before) => {
      const index = choice % (3 + before);
      return index < 3 ? `T${rename(index)}` : `E${rename(index - 3)}`;
    };
    return [
      ...["Akt", "Bad", "Bcl2"].map((name, index) => `T${rename(index)} Protein ${name}`),
      ...choices.map(
        ([word, theme, cause], i) =>
          `E${rename(i)} Regulation [${word}] Theme:${target(theme, i)} Cause:${target(cause, i)}`,
      ),
    ];
  };
  fc.assert(
    fc.property(events, (choices) => {
      const gold = document("a", linesOf(choices, (index) => index + 1).join(";"));
      const answer = document(
        "a",
        linesOf(choices, (index) => 9 - index)
          .reverse()
          .join(";"),
      );
      expect(scoreDocuments([gold], [answer], { task }).total.f).toBe(100);
    }),
    { seed: 1, numRuns: 60 },
  );
});
