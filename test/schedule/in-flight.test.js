import { expect, test } from "vitest";
import { InFlight } from "../../src/schedule/in-flight.js";

function issue(...documents) {
  const inFlight = new InFlight();
  const source = inFlight.issue(documents.map((document) => ({ document, keys: [document.id] })));
  const next = async () => (await source.next()).value;
  return { next, inFlight, follows: (document) => inFlight.arrive(document).follows };
}

test("a stream can be committed between documents to its very end, but not between the parts of one", async () => {
  const { next, inFlight, follows } = issue({ id: "a" }, { id: "b" }, { id: "c" });
  expect(follows(await next())).toBe(0);
  const [, c] = [await next(), await next(), await next()];
  expect([follows(c), follows({ ...c, part: 2 })]).toEqual([2, undefined]);
  expect([inFlight.settle(2).keys, inFlight.settle().keys]).toEqual([["a", "b"], ["c"]]);
});

test("a deletion that passes a sorting stage does not settle what that stage holds", async () => {
  const { next, follows } = issue({ id: "a" }, { id: "b", deleted: true }, { id: "c" });
  await next();
  expect(follows(await next())).toBeUndefined();
  const [c] = [await next(), await next()];
  expect(follows(c)).toBeUndefined();
});

test("once a document has lost its ticket, nothing is committed before the end", async () => {
  const { next, follows } = issue({ id: "a" }, { id: "b" });
  expect([follows({ id: (await next()).id }), follows(await next())]).toEqual([undefined, undefined]);
});
