import { expect, test } from "vitest";
import { parseQuery } from "../../src/transforms/select/query.js";
import { searcher } from "../../src/transforms/select/search.js";
import { expectDeliberate, fuzz } from "../helpers/fuzz.js";

const QUERY = '(NF-κB[tiab] OR "IL-2 receptor"*) AND NOT Signal Transduction[mesh] bind* 2010:2020[year] Review[pt]';
const DOCUMENT = { format: 1, id: "d", text: "NF-kappaB binds 𝛼.", meta: { date: "2015", mesh: ["Mice"] } };

test("a mutant of a query decides on a document, or is refused with the place of its fault", () =>
  fuzz(QUERY, 1000, (bytes) => {
    let query;
    try {
      query = parseQuery(bytes.toString());
    } catch (error) {
      expectDeliberate(error);
      return expect(error.message).toMatch(/^bad query at character \d+: /);
    }
    const { count } = searcher(query.terms)(DOCUMENT);
    expect(query.holds((term) => count(term) > 0)).toBeTypeOf("boolean");
  }));
