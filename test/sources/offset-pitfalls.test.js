import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { writeJsonl } from "../../src/sinks/jsonl.js";
import { writeStandoff } from "../../src/sinks/standoff.js";
import { scratchFolder } from "../helpers/cli.js";
import { byteStream, readAll } from "../helpers/reading.js";

function withProtein(text, name) {
  const start = text.indexOf(name);
  return {
    format: 1,
    id: "a",
    text,
    entities: [{ id: "T1", type: "Protein", start, end: start + name.length, text: name }],
  };
}

/** Writes the document in both formats; gives the `.a1` file, the JSON record, and both as they read back. */
async function written(document) {
  const folder = scratchFolder();
  await pipeline([document].values(), writeStandoff(folder));
  await pipeline([document].values(), writeJsonl(join(folder, "a.jsonl")));
  const [fromJsonl, fromStandoff] = (await readAll(folder)).documents;
  const content = (name) => readFileSync(join(folder, name), "utf8");
  return { a1: content("a.a1"), record: JSON.parse(content("a.jsonl")), fromJsonl, fromStandoff };
}

test.each([
  ["JATS", "<article><body><p>NF-κB 𝛼</p></body></article>"],
  ["JSON Lines", '{"text":"NF-κB 𝛼"}\n'],
  ["PubTator", "1|t|NF-κB 𝛼\r\n"],
  ["text", "\ufeffNF-κB 𝛼"],
])("pitfall 11: a character split between chunks of %s is whole", async (_format, content) => {
  for (const bytes of [Buffer.from(content), gzipSync(content)]) {
    for (let size = 1; size <= bytes.length; size++) {
      expect(await readAll(byteStream(bytes, size))).toMatchObject({ documents: [{ text: "NF-κB 𝛼" }], errors: [] });
    }
  }
});

test("pitfall 12: files count code points, and memory counts UTF-16 units", async () => {
  const { a1, record, fromJsonl, fromStandoff } = await written(withProtein("𝛼 MEK1 binds ERK2.", "MEK1"));
  expect(a1).toBe("T1\tProtein 2 6\tMEK1\n");
  expect(record.entities).toMatchObject([{ start: 2, end: 6 }]);
  for (const { entities } of [fromJsonl, fromStandoff])
    expect(entities).toMatchObject([{ start: 3, end: 7, text: "MEK1" }]);
});

test("pitfall 13: CRLF is two characters", async () => {
  const text = "Ras is active.\r\nRaf binds MEK.";
  const [document] = (await readAll(byteStream(text))).documents;
  const { a1, fromStandoff } = await written(withProtein(document.text, "Raf"));
  expect([a1, fromStandoff.text]).toEqual(["T1\tProtein 16 19\tRaf\n", text]);
});

test("pitfall 14: a span across a line break is one line of fragments", async () => {
  const { a1, fromStandoff } = await written(withProtein("cyclin\n  D1", "cyclin\n  D1"));
  expect(a1).toBe("T1\tProtein 0 6;9 11\tcyclin D1\n");
  const fragments = [
    { start: 0, end: 6 },
    { start: 9, end: 11 },
  ];
  expect(fromStandoff.entities).toEqual([
    { id: "T1", type: "Protein", start: 0, end: 11, text: "cyclin D1", fragments },
  ]);
});
