import { Cache } from "./cache.js";
import { HttpClient } from "./http/client.js";
import type { Settings } from "./options.js";
import type { Connection } from "./service.js";

/** The caller closes its `http`. */
export async function connect(settings: Settings, signal?: AbortSignal): Promise<Connection> {
  const cache = await Cache.open(settings.cache);
  return { settings, cache, http: new HttpClient(settings, signal ?? new AbortController().signal) };
}
