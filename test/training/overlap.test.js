import { expect, test } from "vitest";
import { overlapWith } from "../../src/training/overlap.js";

const LONG = "Phosphorylation of the kinase on two residues was followed by its movement into the nucleus.";
const overlaps = overlapWith([
  { id: "PMID-1234567", text: "Short one." },
  { id: "PMC-7654321-02-Results", text: `Data not shown. ${LONG}` },
]);

test.each([
  ["the PMID under another name", { id: "1234567", text: "Other." }, true],
  ["the PMID in the metadata", { id: "x", meta: { pmid: "1234567" }, text: "Other." }, true],
  ["another section of the paper", { id: "PMC7654321-00-TIAB", text: "Other." }, true],
  ["a long sentence, spaced otherwise", { id: "s1", text: LONG.replace(".", " .").toLowerCase() }, true],
  ["a stock phrase", { id: "7654321", text: "Data not shown." }, false],
])("%s", (_title, document, expected) => {
  expect(overlaps(document)).toBe(expected);
});
