import { expect, test } from "vitest";
import { scratchFolder } from "../helpers/cli.js";
import { byteStream, readAll } from "../helpers/reading.js";
import { describeShared, sharedData } from "../helpers/shared.js";

const RECORDS = `
PMID- 11
DP  - 2019 Nov-Dec
TI  - JAK2 binds a
      receptor.
LID - 10.1000/a [doi]
AB  - AIM: To test JAK2. MAIN RESULTS: It bound STAT5. TNF: no
      effect.
PT  - Retracted Publication
JT  - Journal of Tests
MH  - *Janus Kinase 2/genetics/*metabolism
OT  - *kinase
PMC - PMC5
CIN - J Tests. 2020. PMID: 99
SO  - J Tests. 2019.

PMC - PMC6
PMID- 12
TI  - Only a title.
AB  -
`;

test("a record gives what PubMed's XML would", async () => {
  const [first, second] = (await readAll(byteStream(RECORDS))).documents;
  expect(first).toEqual({
    format: 1,
    id: "11",
    meta: {
      pmid: "11",
      pmcid: "PMC5",
      doi: "10.1000/a",
      title: "JAK2 binds a receptor.",
      date: "2019-11",
      journal: "Journal of Tests",
      mesh: ["Janus Kinase 2"],
      keywords: ["kinase"],
      publicationTypes: ["Retracted Publication"],
      fullText: false,
      retracted: true,
    },
    text: "JAK2 binds a receptor.\nTo test JAK2.\nIt bound STAT5. TNF: no effect.",
    sections: [
      { type: "title", start: 0, end: 22 },
      { type: "abstract", start: 23, end: 36, path: ["AIM"] },
      { type: "abstract", start: 37, end: 68, path: ["MAIN RESULTS"] },
    ],
  });
  expect(second).toMatchObject({ id: "12", meta: { pmcid: "PMC6" }, text: "Only a title." });
});

test.each([
  ["a.txt", RECORDS],
  ["a.NBIB", `\ufeff${RECORDS.replaceAll("\n", "\r\n")}`],
  ["spaced.txt", RECORDS.replaceAll("\n", " \n\n")],
  ["pasted.txt", RECORDS.replaceAll(" - ", "\xa0–\xa0")],
  ["dense.txt", RECORDS.replaceAll("\n\n", "\n")],
])("%s in a folder is the same records, not one text", async (name, content) => {
  expect((await readAll(scratchFolder({ [name]: content }))).documents).toEqual(
    (await readAll(byteStream(RECORDS))).documents,
  );
});

test("a line that is no field costs its record", async () => {
  const { ids, errors } = await readAll(byteStream(RECORDS.replace("      receptor", "receptor")));
  expect([ids, errors]).toMatchObject([["12"], [{ place: { line: 5, documentId: "11" } }]]);
});

describeShared("real MEDLINE exports", () => {
  test("give a document with a title for each PMID line", async () => {
    const { documents, errors } = await readAll([sharedData("pubmed", "medline"), sharedData("pubmed", "nbib")]);
    expect([errors, documents.filter(({ meta }) => meta.pmid && meta.title && meta.date).length]).toEqual([[], 87]);
  });
});
