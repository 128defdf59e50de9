import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { onTestFinished } from "vitest";
import { writeSqlite } from "../../src/sinks/sqlite.js";
import { connect } from "../../src/store/driver.js";
import { annotate, socs3 } from "./annotate.js";
import { BINARY, scratchFolder } from "./cli.js";

export const add = (file, documents, options) => pipeline(Readable.from(documents), writeSqlite(file, options));
export const deletion = (id) => ({ format: 1, id, text: "", deleted: true });
export const asPaper = (pmid, meta) => ({ id: String(pmid), meta: { pmid: String(pmid), ...meta } });

export async function storeOf(documents, options) {
  const file = join(scratchFolder(), "results.db");
  await add(file, documents, options);
  return file;
}

export function execIn(file, sql) {
  const database = connect(file);
  database.exec(sql);
  database.close();
}

export function rowsIn(file, sql) {
  const database = connect(file, { readOnly: true });
  try {
    return database.prepare(sql).raw().all();
  } finally {
    database.close();
  }
}

/** A paper of one sentence, in which one protein binds another. */
export function binding(pmid, first, second, { event, meta, ...fields } = {}) {
  const [a, b] = [first, second].map((entity) => [entity].flat()[0]);
  return annotate(`${a} binds ${b}.`, {
    ...{ ...asPaper(pmid, meta), entities: [first, second], ...fields },
    events: [["Binding binds Theme:T1 Theme2:T2", event]],
  });
}

/** Papers around STAT3: three for and one against its inhibition by SOCS3, a guess, and a relation. */
export const STAT3_PAPERS = [
  socs3(asPaper(1, { date: "2019-03", title: "On SOCS3" })),
  socs3(asPaper(2, { date: "2021" })),
  socs3({ ...asPaper(3, { date: "2024-06-01" }), outer: { score: 0.4 } }),
  socs3({ ...asPaper(4, { date: "2025-01-10", retracted: true }), outer: { negated: true } }),
  annotate("STAT3 may induce MYC.", {
    ...asPaper(5, { date: "2025" }),
    sections: [{ type: "discussion", start: 0, end: 21 }],
    entities: [["STAT3", { norms: ["gene:6774"] }], "MYC"],
    events: [["Positive_regulation induce Theme:T2 Cause:T1", { speculated: true, score: 0.7 }]],
  }),
  annotate("By co-IP, JAK2 met APRF.", {
    ...asPaper(6, { date: "2010" }),
    entities: [
      ["JAK2", { norms: ["gene:"] }],
      ["APRF", { norms: ["gene:6774"] }],
      ["co-IP", { type: "Method" }],
    ],
    relations: [
      [
        "PPI Arg1:T1 Arg2:T2",
        {
          properties: { IsPositive: "Positive", IsProven: "Proven", IsDirect: "Direct" },
          attributes: [{ name: "MethodEntity", ref: "T3" }],
        },
      ],
    ],
  }),
];

/** Starts `litmill view` on a store, until the test ends. */
export async function startViewer(file) {
  const child = spawn(process.execPath, [BINARY, "view", file, "--port", "0", "--quiet"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const [line] = await once(child.stdout, "data");
  return { child, address: String(line).trim() };
}
