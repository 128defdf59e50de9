import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { LitmillError } from "../document/errors.js";
import { readStore } from "../store/open.js";
import { systemReason } from "../stream/system-reason.js";
import { refusal, type Reply, ROUTES } from "./routes.js";

export const LOOPBACK = "127.0.0.1";
/** Another site can make its own name lead to this address, but its requests then carry that name. Tunnels change the port. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  Allow: "GET, HEAD",
};

function answer(file: string, { method, url = "", headers }: IncomingMessage): Reply {
  if (!OWN_HOST.test(headers.host ?? "")) return refusal(403, `Open this page at ${LOOPBACK} or localhost.`);
  if (method !== "GET" && method !== "HEAD") return refusal(405, "The store is served read-only.");
  const [path] = url.split("?");
  const route = ROUTES.get(path);
  if (!route) return refusal(404, "There is no such page.");
  try {
    // Opened for each request, so the page follows a store that is written to or replaced.
    return readStore(file, (database) => route(database, new URLSearchParams(url.slice(path.length)), file));
  } catch (error) {
    if (error instanceof LitmillError) return refusal(error.code === "BAD_OPTION" ? 400 : 503, error.message);
    console.error(error);
    return refusal(500, "litmill failed; its terminal says more.");
  }
}

/** Serves the search page of a store to this machine alone. Port 0 takes any that is free. */
export async function serveStore(file: string, port: number): Promise<Server> {
  readStore(file, () => {});
  const server = createServer((request, response) => {
    const { status = 200, type, body } = answer(file, request);
    response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(body);
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((cause) => {
    const reason = `cannot listen on port ${port}: ${systemReason(cause)}; choose another with --port`;
    throw new LitmillError("BAD_OPTION", reason, { cause });
  });
  return server;
}
