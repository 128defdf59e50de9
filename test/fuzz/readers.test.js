import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { toCodePoints } from "../../src/document/offsets.js";
import { documentFromRecord } from "../../src/document/validate.js";
import { EXPORT_FORMATS } from "../../src/sinks/write.js";
import { INPUT_FORMATS } from "../../src/sources/formats.js";
import { readIdFile } from "../../src/sources/services/id-file.js";
import { rowsOf } from "../../src/store/rows.js";
import { scratchFolder } from "../helpers/cli.js";
import { expectDeliberate, expectRefusalOf, fuzz } from "../helpers/fuzz.js";
import { readAll, tarOf } from "../helpers/reading.js";
import { formatOf, SAMPLES } from "../helpers/samples.js";
import { expectTrueSpans } from "../helpers/spans.js";
import { writeAll } from "../helpers/writing.js";

async function expectDocumentsOrRefusal(folder, from) {
  const { documents, errors } = await readAll(folder, { from });
  for (const error of errors) expectRefusalOf(error, folder);
  for (const document of documents) {
    expectTrueSpans(document);
    const record = JSON.stringify(toCodePoints(document));
    expect(documentFromRecord(JSON.parse(record), "other")).toEqual(JSON.parse(JSON.stringify(document)));
  }
  return documents;
}

test("every reader but those of PubMed XML and JATS has a sample", () => {
  expect(new Set(["pubmed", "jats", ...Object.keys(SAMPLES).map(formatOf)])).toEqual(new Set(INPUT_FORMATS));
});

test.each(Object.keys(SAMPLES))("mutants of %s give valid documents, or errors that name the file", async (sample) => {
  const files = await SAMPLES[sample]();
  const folder = scratchFolder(files);
  expect(await readAll(folder)).toMatchObject({ errors: [], skipped: [], documents: { 0: { format: 1 } } });
  for (const [name, content] of Object.entries(files)) {
    await fuzz(content, 60, (bytes) => {
      writeFileSync(join(folder, name), bytes);
      // Half of them have their format told from what is left.
      return expectDocumentsOrRefusal(folder, bytes.length % 2 ? formatOf(sample) : undefined);
    });
    writeFileSync(join(folder, name), content);
  }
});

test.each([
  ["a.tar", (bytes) => bytes],
  ["a.tar.gz", gzipSync],
])("so do mutants of %s", async (name, pack) => {
  const folder = scratchFolder();
  await fuzz(pack(await tarOf(await SAMPLES.standoff())), 60, (bytes) => {
    writeFileSync(join(folder, name), bytes);
    return expectDocumentsOrRefusal(folder);
  });
});

test("a record that reads is written in every format, or refused on purpose", async () => {
  const folder = scratchFolder();
  await fuzz((await SAMPLES.jsonl())["a.jsonl"], 200, async (bytes) => {
    writeFileSync(join(folder, "a.jsonl"), bytes);
    const { documents } = await readAll(folder);
    if (documents.length === 0) return;
    for (const to of EXPORT_FORMATS) {
      const { errors } = await writeAll(documents, to, to === "brat" ? join(folder, ".brat.tar") : undefined);
      errors.forEach(expectDeliberate);
    }
    try {
      documents.forEach(rowsOf);
    } catch (error) {
      expectDeliberate(error);
    }
  });
});

describe.each([
  ["list", "# ours\nPMID: 11, 12\nPMC5;doi:10.1000/a\nhttps://pubmed.ncbi.nlm.nih.gov/13/\n"],
  ["table", 'PMID,Title,DOI\r\n11,"A, b",10.1000/a\r\n,C,https://doi.org/10.1000/b%2Fc\r\n'],
])("a %s of ids", (_kind, content) => {
  test("gives ids, or errors that name the file", async () => {
    const path = join(scratchFolder(), "ids.txt");
    const refused = (error) => expectRefusalOf(error, path);
    await fuzz(content, 150, async (bytes) => {
      writeFileSync(path, bytes);
      const ids = (await readIdFile(path, refused).catch(refused)) ?? [];
      for (const id of ids) expect(id).toMatch(/^(\d+|PMC\d+|10\.[\d.]+\/\S+)$/);
    });
  });
});
