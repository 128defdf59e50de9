import { expect, test } from "vitest";
import { averaged } from "../../src/model/reading.js";

const member = (...scores) => ({
  read: async () => ({
    tokens: Float32Array.of(scores[0], 1),
    edges: async () => Float32Array.of(scores[1]),
    events: async () => Float32Array.of(scores[2]),
  }),
});

test("an ensemble gives the mean confidence at every stage", async () => {
  const reading = await averaged([member(0, 0.5, 1), member(1, 0.25, 0.5)]).read([]);
  expect([...reading.tokens, ...(await reading.edges()), ...(await reading.events())]).toEqual([0.5, 1, 0.375, 0.75]);
});
