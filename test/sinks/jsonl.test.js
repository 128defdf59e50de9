import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { writeJsonl } from "../../src/sinks/jsonl.js";
import { scratchFolder } from "../helpers/cli.js";

const DOCUMENT = { format: 1, id: "a", text: "Akt.", lab: 7 };
const LINE = '{"format":1,"id":"a","text":"Akt.","lab":7}\n';

test("a stream gets a record a line, a deletion without text, and its end", async () => {
  const output = new PassThrough();
  const deletion = { format: 1, id: "5", text: "", deleted: true };
  const [written] = await Promise.all([text(output), pipeline([DOCUMENT, deletion].values(), writeJsonl(output))]);
  expect(written).toBe(`${LINE}{"format":1,"id":"5","deleted":true}\n`);
});

test("a path gets its folders, and .gz compresses", async () => {
  const folder = scratchFolder();
  await pipeline([DOCUMENT].values(), writeJsonl(join(folder, "new", "a.jsonl.gz")));
  expect(readdirSync(join(folder, "new"))).toEqual(["a.jsonl.gz"]);
  expect(gunzipSync(readFileSync(join(folder, "new", "a.jsonl.gz"))).toString()).toBe(LINE);
});

test("a failed run leaves the earlier file as it was, and nothing else", async () => {
  const folder = scratchFolder({ "a.jsonl": "earlier" });
  const sink = writeJsonl(join(folder, "a.jsonl"));
  await new Promise((resolve) => sink.write(DOCUMENT, resolve));
  await new Promise((resolve) =>
    sink
      .on("error", () => {})
      .on("close", resolve)
      .destroy(new Error("upstream")),
  );
  expect(readdirSync(folder)).toEqual(["a.jsonl"]);
  expect(readFileSync(join(folder, "a.jsonl"), "utf8")).toBe("earlier");
});

test("each record is passed on at once, and a slow output holds the next ones back", async () => {
  const received = [];
  const sink = writeJsonl(new Writable({ write: (chunk) => received.push(String(chunk)) }));
  const accepted = Array.from({ length: 10 }, () => sink.write(DOCUMENT));
  await setImmediate();
  expect([received, accepted.at(-1)]).toEqual([[LINE], false]);
});

test("a document that is no JSON costs only itself; an output that fails ends the run", async () => {
  const path = join(scratchFolder(), "a.jsonl");
  const errors = [];
  await pipeline(
    [{ ...DOCUMENT, id: "big", lab: 7n }, DOCUMENT].values(),
    writeJsonl(path, { onError: (error) => errors.push(error) }),
  );
  expect([readFileSync(path, "utf8"), errors]).toMatchObject([LINE, [{ place: { documentId: "big" } }]]);

  const broken = new Writable({ write: (_chunk, _encoding, done) => done(new Error("disk full")) });
  await expect(pipeline([DOCUMENT].values(), writeJsonl(broken))).rejects.toMatchObject({ code: "WRITE_FAILED" });
});
