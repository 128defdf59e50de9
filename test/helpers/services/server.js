// The four literature services on one loopback port, with their limits.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { fetchArticles } from "../../../src/sources/services/fetch.js";
import { sharedData } from "../shared.js";
import { europepmc } from "./europepmc.js";
import { eutils } from "./eutils.js";
import { pmcBucket, pubmedFiles } from "./files.js";

export const API_KEY = "0123456789abcdef0123456789abcdef0123";

const SERVICES = { eutils, europepmc, pmcBucket, pubmedFiles };
const LONGEST_URL = 4096;
const NO_PROXY = { http_proxy: "", https_proxy: "", no_proxy: "", HTTP_PROXY: "", HTTPS_PROXY: "", NO_PROXY: "" };

export const recordedReply = (name) => readFileSync(sharedData("replies", name), "utf8");

/** Faults for `fail`. Each gets the response and the body that it should have had. */
export const FAULTS = {
  cut(response, body) {
    response.writeHead(200, { "content-length": Buffer.byteLength(body) });
    response.write(body.slice(0, body.length / 2), () => response.destroy());
  },
  /** HTTP itself sees nothing wrong. */
  shortened: (response, body) => void response.end(body.slice(0, body.length / 2)),
  stalled: (response, body) => void response.write(body.slice(0, body.length / 2)),
  silent() {},
};

function limitOf({ service, params }) {
  if (service === "eutils") return params.has("api_key") ? 10 : 3;
  return service === "europepmc" ? 10 : Infinity;
}

function send(response, reply) {
  const { status = 200, headers, body } = typeof reply === "string" || Buffer.isBuffer(reply) ? { body: reply } : reply;
  response.writeHead(status, headers).end(body);
}

/** Starts the services for one test. The result's `articles`, `files` and other settings may be changed as it runs. */
export async function startServices(settings = {}) {
  const faults = [];
  const world = {
    articles: [],
    files: {},
    apiKey: API_KEY,
    fields: { pubmed: ["crdt", "dp", "uid", "doi"], pmc: ["pmcrdat", "dp", "uid"] },
    ignoresUnknownFields: false,
    largestPage: Infinity,
    ...settings,
    requests: [],
    /** The requests that broke a rate limit. */
    tooFast: [],
    /** The requests whose `service/path` matches. */
    asked: (pattern) => world.requests.filter(({ name }) => pattern.test(name)),
    /** Answers the next `times` requests that match a pattern or predicate with a reply, or through a function. */
    fail: (match, reply, times = 1) => void faults.push({ match, reply, times }),
    mend: () => void faults.splice(0),
  };

  function answer(request, response) {
    if (request.url.length > LONGEST_URL) return send(response, { status: 414, body: "<title>URI too large</title>" });
    const recent = world.requests.filter(
      ({ service, time }) => service === request.service && time > request.time - 1000,
    );
    if (recent.length > limitOf(request)) {
      world.tooFast.push(request);
      const key = request.params.get("api_key") ?? "127.0.0.1";
      const body = JSON.stringify({ error: "API rate limit exceeded", "api-key": key, count: "4", limit: "3" });
      return send(response, { status: 429, body });
    }
    const reply = SERVICES[request.service](request, world) ?? { status: 404, body: "<title>Not Found</title>" };
    const fault = faults.find(({ match, times }) => times > 0 && (match.test?.(request.name) ?? match(request)));
    if (!fault) return send(response, reply);
    fault.times--;
    return typeof fault.reply === "function" ? fault.reply(response, reply) : send(response, fault.reply);
  }

  const server = createServer(async (incoming, response) => {
    const form = await text(incoming).catch(() => undefined);
    if (form === undefined) return;
    const { method, url, headers } = incoming;
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    const [, service, path] = /^\/(\w+)\/(.*)$/.exec(pathname);
    const params = method === "POST" ? new URLSearchParams(form) : searchParams;
    const request = {
      name: `${service}/${path}`,
      service,
      path,
      method,
      url,
      headers,
      params,
      time: performance.now(),
    };
    world.requests.push(request);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  const origin = `http://127.0.0.1:${server.address().port}`;
  const urls = Object.fromEntries(Object.keys(SERVICES).map((name) => [name, `${origin}/${name}`]));
  return Object.assign(world, {
    origin,
    /** For the library. */
    options: { urls, apiKey: API_KEY },
    /** For the binary. */
    env: {
      ...NO_PROXY,
      LITMILL_EUTILS_URL: urls.eutils,
      LITMILL_EUROPEPMC_URL: urls.europepmc,
      LITMILL_PMC_BUCKET_URL: urls.pmcBucket,
      LITMILL_PUBMED_FILES_URL: urls.pubmedFiles,
      NCBI_API_KEY: API_KEY,
    },
    /** Fetches everything, and resolves to the `documents` with their `ids`, and the messages of `errors` and `warnings`. */
    async fetchAll(options) {
      const [errors, warnings] = [[], []];
      const handlers = { onError: ({ message }) => errors.push(message), onWarning: (text) => warnings.push(text) };
      const documents = await fetchArticles({ ...world.options, ...handlers, ...options }).toArray();
      return { documents, ids: documents.map(({ id }) => id), errors, warnings };
    },
  });
}

// The library reads these too, and no test may send a request anywhere but to its own server.
Object.assign(process.env, NO_PROXY);
