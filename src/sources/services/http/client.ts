import { createHash } from "node:crypto";
import { createWriteStream, readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Dispatcher, EnvHttpProxyAgent, interceptors, request } from "undici";
import { LitmillError, messageOf } from "../../../document/errors.js";
import { packagePath } from "../../../package-root.js";
import { writeError } from "../../../sinks/output-file.js";
import { decompress } from "../../input/bytes.js";
import type { HttpSettings, ServiceName } from "../options.js";
import { RateLimit, sleepUntil } from "./rate-limit.js";
import { gist } from "./replies.js";
import { type Outlook, ServiceError } from "./service-error.js";

const FIRST_BACK_OFF_MS = 500;
const LONGEST_BACK_OFF_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 15 * 60_000;
/** Several times the largest of PubMed's files, and of any batch of articles. */
const MAX_REPLY_BYTES = 500 * 2 ** 20;

const TITLES: Record<ServiceName, string> = {
  eutils: "NCBI E-utilities",
  europepmc: "Europe PMC",
  pmcBucket: "the PMC bucket",
  pubmedFiles: "PubMed's file server",
  ncbiFiles: "NCBI's file server",
  chebiFiles: "ChEBI's file server",
  meshFiles: "MeSH's file server",
};

const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };

export interface Request {
  /** Below the base URL. */
  path: string;
  query?: Record<string, string>;
  /** Makes it a POST. */
  form?: URLSearchParams;
  /** The body's checksum, if it is known. */
  md5?: string;
  /** Fewer than the settings allow, where a failure is likely to last. */
  maxRetries?: number;
  /** A file that takes the body, of any size, in place of the result. */
  saveAs?: string;
}

export const md5Of = (bytes: Buffer): string => createHash("md5").update(bytes).digest("hex");

function outlookOf(status: number, message: string): Outlook {
  if (status === 401 || status === 407 || /api.key invalid/i.test(message)) return "fatal";
  return status === 408 || status === 429 || status >= 500 ? "passing" : "refused";
}

function retryAfterMs(header: string | string[] | undefined): number {
  const value = String(header ?? "").trim();
  return (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}

function networkReason(error: unknown, timeout: number): string {
  const { code = "" } = error as NodeJS.ErrnoException;
  if (/^UND_ERR_.*_TIMEOUT$/.test(code)) return `no data for ${timeout} s`;
  if (/^(UND_ERR_(SOCKET|RES_CONTENT_LENGTH_MISMATCH)|Z_.*)$/.test(code)) return "the reply was cut short";
  return messageOf(error) || code;
}

async function wholeBody(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > MAX_REPLY_BYTES) {
      throw new ServiceError(`the reply is larger than ${MAX_REPLY_BYTES / 2 ** 20} MiB`, "refused");
    }
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

async function saveBody(chunks: AsyncIterable<Buffer>, path: string): Promise<Buffer> {
  await pipeline(chunks, createWriteStream(path)).catch((error: NodeJS.ErrnoException) => {
    throw error.syscall === "open" || (error.syscall === "write" && error.code !== "EPIPE")
      ? writeError(error, path)
      : error;
  });
  return Buffer.alloc(0);
}

function proxyAgent(timeout: number): EnvHttpProxyAgent {
  try {
    // Most proxies tunnel only to port 443, so plain HTTP is forwarded.
    return new EnvHttpProxyAgent({ connectTimeout: timeout, proxyTunnel: false });
  } catch {
    throw new LitmillError("BAD_OPTION", "HTTP_PROXY and HTTPS_PROXY must be addresses such as http://proxy:3128");
  }
}

/**
 * The requests of one run. A reply is read whole before any of it is used, so that a request can always
 * be repeated, and a slow consumer holds back the next request instead of stalling a connection.
 */
export class HttpClient {
  readonly #settings: HttpSettings;
  readonly #signal: AbortSignal;
  readonly #agent: EnvHttpProxyAgent;
  readonly #dispatcher: Dispatcher;
  /** A `Retry-After` holds for all requests to its service. */
  readonly #pausedUntil = new Map<ServiceName, number>();

  constructor(settings: HttpSettings, signal: AbortSignal) {
    this.#settings = settings;
    this.#signal = signal;
    this.#agent = proxyAgent(settings.timeout * 1000);
    this.#dispatcher = this.#agent.compose(interceptors.redirect({ maxRedirections: 5 }));
  }

  /** `parse` throws a `ServiceError` for a body that is no answer, and the request is then repeated. */
  text<T>(service: ServiceName, request: Request, parse: (body: string) => T): Promise<T> {
    const decoder = new TextDecoder();
    return this.#retrying(service, request, async () => parse(decoder.decode(await this.#send(service, request))));
  }

  bytes(service: ServiceName, request: Request): Promise<Buffer> {
    return this.#retrying(service, request, () => this.#send(service, request));
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }

  async #retrying<T>(service: ServiceName, request: Request, attempt: () => Promise<T>): Promise<T> {
    const retries = Math.min(this.#settings.retries, request.maxRetries ?? Infinity);
    for (let failures = 1; ; failures++) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof ServiceError)) throw error;
        if (error.outlook !== "passing" || failures > retries) {
          const tries = failures > 1 ? ` (tried ${failures} times)` : "";
          const reason = `${TITLES[service]}, ${request.path || "listing"}: ${error.reason}${tries}`;
          throw new ServiceError(this.withoutKey(reason), error.outlook, error.status);
        }
      }
      // The jitter keeps processes that share a limit from colliding again.
      const backOff = Math.min(FIRST_BACK_OFF_MS * 2 ** (failures - 1), LONGEST_BACK_OFF_MS) * (1 + Math.random() / 4);
      await sleepUntil(performance.now() + backOff, this.#signal);
    }
  }

  async #send(service: ServiceName, request: Request): Promise<Buffer> {
    await sleepUntil(this.#pausedUntil.get(service) ?? 0, this.#signal);
    const { statusCode: status, headers, bytes } = await this.#exchange(service, request);
    if (status === 200) {
      if (request.md5 && md5Of(bytes) !== request.md5) throw new ServiceError("the MD5 checksum does not match");
      return bytes;
    }
    const message = `HTTP ${status}: ${gist(bytes.toString())}`;
    const pause = retryAfterMs(headers["retry-after"]);
    if (pause > LONGEST_RETRY_AFTER_MS) {
      throw new ServiceError(`${message}; it asks for a pause of ${Math.ceil(pause / 60_000)} minutes`, "fatal");
    }
    this.#pausedUntil.set(service, Math.max(this.#pausedUntil.get(service) ?? 0, performance.now() + pause));
    throw new ServiceError(message, outlookOf(status, message), status);
  }

  async #exchange(
    service: ServiceName,
    { path, query, form, saveAs }: Request,
  ): Promise<Dispatcher.ResponseData & { bytes: Buffer }> {
    const { urls, timeout } = this.#settings;
    const url = new URL(`./${path}`, urls[service]);
    url.search = new URLSearchParams(query).toString();
    const start = (): Promise<Dispatcher.ResponseData> =>
      request(url, {
        method: form ? "POST" : "GET",
        body: form?.toString(),
        headers: {
          "user-agent": `litmill/${version}`,
          ...(service !== "pubmedFiles" && !saveAs && { "accept-encoding": "gzip" }),
          ...(form && { "content-type": "application/x-www-form-urlencoded" }),
        },
        headersTimeout: Math.ceil(timeout * 1000),
        bodyTimeout: Math.ceil(timeout * 1000),
        dispatcher: this.#dispatcher,
        signal: this.#signal,
      });
    try {
      const response = await (this.#rateLimit(service)?.run(start, this.#signal) ?? start());
      const isEncoded = service !== "pubmedFiles" && response.headers["content-encoding"] === "gzip";
      const body = isEncoded ? decompress(response.body) : response.body;
      return {
        ...response,
        bytes: await (saveAs && response.statusCode === 200 ? saveBody(body, saveAs) : wholeBody(body)),
      };
    } catch (error) {
      this.#signal.throwIfAborted();
      throw error instanceof LitmillError ? error : new ServiceError(networkReason(error, timeout));
    }
  }

  #rateLimit(service: ServiceName): RateLimit | undefined {
    const { urls, apiKey } = this.#settings;
    if (service === "eutils") return RateLimit.of(urls.eutils, apiKey ? 10 : 3);
    return service === "europepmc" ? RateLimit.of(urls.europepmc, 10) : undefined;
  }

  /** NCBI repeats the key in its error messages. */
  withoutKey(text: string): string {
    const { apiKey } = this.#settings;
    return apiKey ? text.replaceAll(apiKey, "[API key]").replaceAll(encodeURIComponent(apiKey), "[API key]") : text;
  }
}
