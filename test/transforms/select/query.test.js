import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseQuery } from "../../../src/transforms/select/query.js";

const holds = (query, present) => parseQuery(query).holds(({ label }) => present.includes(label));
const labels = (terms) => terms.map(({ label }) => label);

function failure(query) {
  try {
    parseQuery(query);
  } catch (error) {
    return error;
  }
}

describe("parseQuery", () => {
  it.each([
    ["a b", ["ab"], ["a", "b"]],
    ["a and b or c", ["ab", "c"], ["a", "b"]],
    ["a NOT b", ["a"], ["ab", "b", ""]],
    ["a AND NOT (b OR c)", ["a"], ["ab", "ac"]],
    ["a OR NOT b", ["", "ab"], ["b"]],
    ["(a OR b) c", ["ac", "bc"], ["ab", "c"]],
  ])("reads %s", (query, passing, failing) => {
    expect([...passing, ...failing].filter((present) => holds(query, [...present]))).toEqual(passing);
  });

  it("agrees with any bracketed formula", () => {
    const { formula } = fc.letrec((tie) => ({
      formula: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(..."abc"),
        fc.tuple(tie("formula"), fc.constantFrom("AND", "OR", "NOT"), tie("formula")),
      ),
    }));
    const written = (node) => (Array.isArray(node) ? `(${written(node[0])} ${node[1]} ${written(node[2])})` : node);
    function value(node, present) {
      if (!Array.isArray(node)) return present.includes(node);
      const [left, right] = [value(node[0], present), value(node[2], present)];
      return { AND: left && right, OR: left || right, NOT: left && !right }[node[1]];
    }
    const agrees = (node, present) => holds(written(node), present) === value(node, present);
    fc.assert(fc.property(formula, fc.subarray([..."abc"]), agrees), { seed: 1 });
  });

  it("takes typographic quotes, a quoted operator, and the words before a tag as one phrase", () => {
    const { terms } = parseQuery('“cell cycle” "not" AND Mice, Knockout [MeSH Terms]');
    expect(labels(terms)).toEqual(["“cell cycle”", '"not"', "Mice, Knockout [MeSH Terms]"]);
  });

  it("wants no term that is negated", () => {
    expect(labels(parseQuery("a NOT (b NOT c)").wanted)).toEqual(["a", "c"]);
  });

  it.each([
    ["mTOR AND", 9, "a term is missing"],
    ["OR akt", 1, "a term is missing"],
    ["a ()", 4, "a term is missing"],
    ["a (b OR c", 3, "never closed"],
    ["a) b", 2, "closes nothing"],
    ['𝛼 "cell cycle', 3, "quotation mark"],
    ["a[title", 2, "never closed"],
    ["Smith[au]", 6, "unknown tag"],
    ["(a OR b)[ti]", 9, "a tag must follow"],
    ["a OR b AND c", 8, "two ways"],
    ["mitosis OR cell cycle", 17, "two ways"],
    ["a *ase", 3, "can only end"],
    ["a && b", 3, "letter or digit"],
    ["akt, mtor", 1, "join terms"],
    ["akt -review", 5, "NOT"],
    ["'cell cycle'", 1, "double quotes"],
    ["title:akt", 1, "term[title]"],
    ["2020:2010[dp]", 1, "years are written"],
    ["(".repeat(5000), 102, "nested"],
  ])("points at the fault of case %#", (query, column, reason) => {
    const { code, message } = failure(query);
    expect(code).toBe("BAD_OPTION");
    expect(message).toContain(`at character ${column}: `);
    expect(message).toContain(reason);
  });

  it("marks the place in a long query", () => {
    const [, shown, mark] = failure(`${"akt OR ".repeat(50)}) ${"x ".repeat(50)}`).message.split("\n");
    expect(shown[mark.indexOf("^")]).toBe(")");
    expect(shown.length).toBeLessThan(90);
  });

  it("reads thousands of terms, and refuses a query past the limit", () => {
    expect(holds(Array.from({ length: 9000 }, (_, n) => `g${n}`).join(" OR "), ["g8999"])).toBe(true);
    expect(failure("a ".repeat(50_001)).message).toContain("100,000 characters");
  });
});
