import { rmSync } from "node:fs";
import { request } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { serveStore } from "../../src/view/server.js";
import { STAT3_PAPERS, storeOf } from "../helpers/store.js";

async function start() {
  const file = await storeOf(STAT3_PAPERS);
  const server = await serveStore(file, 0);
  onTestFinished(() => server.close().closeAllConnections());
  async function ask(path, options) {
    const { statusCode, body } = await request(`http://127.0.0.1:${server.address().port}${path}`, options);
    return [statusCode, await body.text()];
  }
  return { file, server, ask };
}

test("it listens on loopback, and answers only to the names of this machine", async () => {
  const { server, ask } = await start();
  expect(server.address().address).toBe("127.0.0.1");
  const hosts = ["localhost:9000", "127.0.0.1", "papers.example", "localhost.example", "127.0.0.1.example:80"];
  const replies = await Promise.all(hosts.map((host) => ask("/statements", { headers: { host } })));
  expect(replies.map(([status, body]) => [status, body.includes("STAT3")])).toEqual([
    ...[
      [200, true],
      [200, true],
    ],
    ...[
      [403, false],
      [403, false],
      [403, false],
    ],
  ]);
});

test("it refuses writes, unknown paths and bad values, and outlives its store", async () => {
  const { file, ask } = await start();
  expect(await ask("/statements", { method: "POST" })).toEqual([405, "The store is served read-only."]);
  for (const path of ["/results.db", "/constructor", "/paper?id=none"]) expect((await ask(path))[0]).toBe(404);
  expect(await ask("/statements?limit=many")).toEqual([400, expect.stringContaining("whole number")]);
  rmSync(file);
  expect(await ask("/about")).toEqual([503, expect.stringContaining("no such file")]);
});

test("a port that is taken is refused, with the fix", async () => {
  const { file, server } = await start();
  await expect(serveStore(file, server.address().port)).rejects.toThrow(
    /address already in use; choose another with --port/,
  );
});
