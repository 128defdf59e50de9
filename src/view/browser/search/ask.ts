type Extra = Record<string, string | number>;

export function addressOf(path: string, query: URLSearchParams, extra: Extra = {}): string {
  const parameters = new URLSearchParams(query);
  for (const [name, value] of Object.entries(extra)) parameters.set(name, String(value));
  return `${path}?${parameters}`;
}

/** Rejects with a message that is meant for the reader. */
export async function ask<T>(path: string, query = new URLSearchParams(), extra: Extra = {}): Promise<T> {
  const reply = await fetch(addressOf(path, query, extra)).catch(() => {
    throw new Error("The server does not answer. Is litmill view still running?");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return (await reply.json()) as T;
}
