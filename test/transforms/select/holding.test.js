import { once } from "node:events";
import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { afterEach, describe, expect, it, vi } from "vitest";
import { select } from "../../../src/transforms/select.js";
import { scratchFolder } from "../../helpers/cli.js";
import { selected } from "../../helpers/selecting.js";

const dated = (...dates) => dates.map((date) => ({ meta: { date } }));
const many = (count, text = "akt") => Array.from({ length: count }, (_, n) => ({ format: 1, id: String(n), text }));
/** Enough to outgrow the buffer in front of the disk. */
const LARGE = many(40, `akt ${"é".repeat(40_000)}`);

afterEach(() => vi.unstubAllEnvs());

describe("ranking", () => {
  it("scores by BM25 over every document searched", async () => {
    const texts = ["akt x x x", "akt akt", "x x", "bad x x x"];
    const { documents, ids } = await selected(texts, { query: "akt OR AKT OR bad", sort: "score" });
    // Four documents of three words on average; two have "akt" and one has "bad".
    const [akt, bad] = [Math.log(1 + 2.5 / 2.5), Math.log(1 + 3.5 / 1.5)];
    const expected = [(bad * 2.2) / 2.5, (akt * 4.4) / 2.9, (akt * 2.2) / 2.5];
    expect(ids).toEqual(["3", "1", "0"]);
    expect(documents.map(({ selection }) => selection.score)).toEqual(expected.map((n) => expect.closeTo(n, 4)));
  });

  it("gives as the top the beginning of the full order", async () => {
    const texts = Array.from(
      { length: 300 },
      (_, n) => "akt ".repeat(n % 7) + "bad ".repeat(n % 5) + "x ".repeat(n % 11),
    );
    const all = await selected(texts, { query: "akt OR bad", sort: "score" });
    const top = await selected(texts, { query: "akt OR bad", top: 20 });
    expect(top.documents).toEqual(all.documents.slice(0, 20));
    expect(top.dropped).toEqual({ query: 9, top: 271 });
  });

  it("puts the newest first, ties in input order and the undated last", async () => {
    const records = dated("2020", undefined, "2020-03-01", "2021-01", "2020", "2020-03");
    expect((await selected(records, { sort: "date" })).ids).toEqual(["3", "2", "5", "0", "4", "1"]);
    expect((await selected(records, { sort: "date", top: 2 })).ids).toEqual(["3", "2"]);
  });

  it("reports a date that it cannot read, and sorts the rest", async () => {
    const { ids, errors, dropped } = await selected(dated("2019", "01/02/2024", "2020"), { sort: "date", top: 2 });
    expect({ ids, dropped }).toEqual({ ids: ["2", "0"], dropped: {} });
    expect(errors).toMatchObject([{ code: "BAD_DOCUMENT", place: { documentId: "1" } }]);
  });

  it("never writes a document after its deletion, but does write one that came back", async () => {
    const records = [{ id: "a" }, { id: "b", deleted: true }, { id: "b" }, { id: "a", deleted: true }];
    const { documents, dropped } = await selected(records, { sort: "date" });
    expect(documents.map(({ id, deleted }) => (deleted ? `-${id}` : id))).toEqual(["-b", "-a", "b"]);
    expect(dropped).toEqual({ deleted: 1 });
  });
});

describe("sampling", () => {
  it("repeats for a seed, differs between seeds, and keeps the input order", async () => {
    const draw = (seed) => selected(many(200), { sample: 10, seed });
    const { ids, dropped } = await draw(7);
    expect(dropped).toEqual({ sample: 190 });
    expect(ids).toEqual(ids.toSorted((a, b) => a - b));
    expect((await draw(7)).ids).toEqual(ids);
    expect((await draw(8)).ids).not.toEqual(ids);
  });

  it("gives every document the same chance", async () => {
    const times = Array(10).fill(0);
    for (let seed = 0; seed < 400; seed++) {
      for (const id of (await selected(many(10), { sample: 2, seed })).ids) times[id]++;
    }
    // 80 are expected, with a standard deviation of 8.
    expect(times.filter((count) => Math.abs(count - 80) > 28)).toEqual([]);
  });

  it("draws from the matches, all of them if they are few, and sorts afterwards", async () => {
    const { ids } = await selected(["akt x", "x", "akt akt"], { query: "akt", sample: 5, sort: "score" });
    expect(ids).toEqual(["2", "0"]);
  });
});

describe("spilling", () => {
  function spillFolder() {
    const folder = scratchFolder();
    vi.stubEnv("TMPDIR", folder);
    return folder;
  }

  function openFilesIn(folder) {
    const links = readdirSync("/proc/self/fd").map((name) => join("/proc/self/fd", name));
    return links.filter((link) => existsSync(link) && readlinkSync(link).startsWith(folder));
  }

  it("gives back every field unchanged, also of a document larger than the buffer", async () => {
    const records = [...LARGE, { format: 1, id: "x", text: "𝛼\ud800\n".repeat(300_000), own: [null] }, ...LARGE];
    expect((await selected(records, { sort: "date" })).documents).toEqual(records);
  });

  it("waits for a slow reader", async () => {
    const stage = Readable.from(many(100)).pipe(select({ sort: "date" }));
    await once(stage, "readable");
    await setImmediate();
    expect(stage.readableLength).toBeLessThanOrEqual(4);
    expect(await stage.toArray()).toHaveLength(100);
  });

  it.runIf(process.platform === "linux").each([
    ["the end", (stage) => stage.end().resume()],
    ["an abort", (_stage, controller) => controller.abort()],
    ["a reader that leaves", (stage) => stage.end().once("data", () => stage.destroy())],
  ])("has no named file at any time, and no open one after %s", async (_name, leave) => {
    const folder = spillFolder();
    const controller = new AbortController();
    const stage = select({ query: "akt", sort: "score", signal: controller.signal }).on("error", () => {});
    for (const document of LARGE) stage.write(document);
    await setImmediate();
    expect([readdirSync(folder).length, openFilesIn(folder).length]).toEqual([0, 1]);
    leave(stage, controller);
    await new Promise((resolve) => stage.once("close", resolve));
    expect(openFilesIn(folder)).toEqual([]);
  });

  it("fails the run, not a document, if there is nowhere to spill", async () => {
    vi.stubEnv("TMPDIR", join(scratchFolder(), "missing"));
    await expect(selected(LARGE, { sort: "date" })).rejects.toThrow(/missing: cannot keep documents.*TMPDIR/);
    expect((await selected(LARGE, { sort: "date", top: 1 })).ids).toEqual(["0"]);
  });

  it("stops at a signal that has fired already", async () => {
    await expect(selected(many(3), { sample: 1, signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });
});
