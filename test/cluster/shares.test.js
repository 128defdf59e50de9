import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { streamShare } from "../../src/cluster/shard.js";
import { readShare } from "../../src/sources/read.js";
import { scratchFolder } from "../helpers/cli.js";
import { pubmedXml, range } from "../helpers/parts.js";
import { jsonLines, readAll, tarOf } from "../helpers/reading.js";

const cut = (bytes) => bytes.subarray(0, Math.floor(bytes.length * 0.7));
const filesOf = (count, make) => Object.fromEntries(range(100, 100 + count).flatMap(make));
const articles = (count) => filesOf(count, (id) => [[`set/${id}.xml`, pubmedXml([id])]]);
const standoff = (id) => [
  [`${id}.txt`, "Akt binds."],
  [`${id}.a1`, "T1\tProtein 0 3\tAkt\n"],
];
const pubtator = range(1, 21)
  .map((id) => `${id}|t|Akt.\n${id}|a|It binds.\n\n`)
  .join("");
const withoutIds = range(0, 30).map((number) => ({ text: `Part ${number}.` }));

const INPUTS = {
  "JSON Lines without ids, with a BOM, CRLF, blank and bad lines": () => ({
    "a.jsonl": `\uFEFF${jsonLines(...withoutIds)}\n\n{"id":"bad"}\nnot JSON\n${jsonLines(...withoutIds)}`.replaceAll(
      "\n",
      "\r\n",
    ),
  }),
  "PubMed XML with a malformed record and deletions": () => ({
    "a.xml.gz": gzipSync(
      pubmedXml(range(1, 40))
        .replace("Part 17.", "<i>")
        .replace("</PubmedArticleSet>", "<DeleteCitation><PMID>3</PMID><PMID>4</PMID></DeleteCitation>$&"),
    ),
  }),
  "a gzip file that is cut short": () => ({ "a.xml.gz": cut(gzipSync(pubmedXml(range(1, 400)))) }),
  "a format that is parsed before it is sliced": () => ({ "a.txt": pubtator }),
  "a table": () => ({
    "a.csv": `pmid,title,abstract\n${range(1, 30)
      .map((id) => `${id},Akt.,It binds.\n`)
      .join("")}`,
  }),
  "an archive of many files": async () => ({ "a.tar.gz": gzipSync(await tarOf({ ...articles(130), "x.xml": "" })) }),
  "an archive of many files that is cut short": async () => ({ "a.tar": cut(await tarOf(articles(200))) }),
  "an archive of few files that is cut short": async () => ({
    "a.tar": cut(await tarOf({ "a.xml": pubmedXml(range(1, 40)), "b.xml": pubmedXml(range(40, 80)) })),
  }),
  "an archive of standoff files": async () => ({ "a.tar": await tarOf(filesOf(70, standoff)) }),
  "a folder of standoff files": () => filesOf(30, standoff),
  "a folder with one corpus in two formats": () => ({
    "dev.pubtator": pubtator,
    "dev.json": JSON.stringify({ sourcedb: "PubMed", sourceid: "1", text: "Akt.", denotations: [] }),
    ...articles(12),
  }),
};

test.each(Object.keys(INPUTS))("the shards of %s, one after the other, are the whole", async (title) => {
  const folder = scratchFolder(await INPUTS[title]());
  const whole = await readAll(folder);
  expect(whole.documents.length).toBeGreaterThan(12);
  for (const count of [2, 3, 7]) {
    const [documents, errors] = [[], []];
    const options = { onError: ({ message }) => errors.push(message), onWarning() {} };
    for (const index of range(0, count)) {
      const share = await streamShare([folder], { index, count }, { signal: new AbortController().signal });
      const own = await readShare(share, options).toArray();
      if (count < 7) expect(own.length).toBeGreaterThan(0);
      documents.push(...own);
    }
    expect({ documents, errors }).toEqual({
      documents: whole.documents,
      errors: whole.errors.map(({ message }) => message),
    });
  }
});

test("a text and its annotations stay together when a shell pattern names them all", async () => {
  const files = filesOf(9, standoff);
  const folder = scratchFolder(files);
  const inputs = Object.keys(files)
    .sort()
    .map((name) => join(folder, name));
  const documents = [];
  for (const index of range(0, 6)) {
    documents.push(...(await readShare(await streamShare(inputs, { index, count: 6 }, {}), {}).toArray()));
  }
  expect(documents).toEqual((await readAll(inputs)).documents);
});
