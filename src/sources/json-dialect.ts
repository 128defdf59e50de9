export type JsonDialect = "jsonl" | "bioc-json" | "pubannotation";

/** The lists that tell a format by being in its first object. */
const TELLING_LISTS = new Map<unknown, JsonDialect>([
  ["documents", "bioc-json"],
  ["passages", "bioc-json"],
  ["PubTator3", "bioc-json"],
  ["denotations", "pubannotation"],
  ["tracks", "pubannotation"],
]);

/** Which format the JSON that begins with `start` has, or nothing if `start` ends too early to tell. */
export async function jsonDialect(start: string): Promise<JsonDialect | undefined> {
  // What litmill writes, told without loading a parser.
  if (start.startsWith('{"format":')) return "jsonl";
  const { Tokenizer, TokenType } = await import("@streamparser/json");
  const tokenizer = new Tokenizer();
  const keys = new Set<unknown>();
  let dialect: JsonDialect | undefined;
  let depth = 0;
  let lastString: unknown;
  tokenizer.onError = () => (dialect ??= "jsonl");
  tokenizer.onToken = ({ token, value }) => {
    if (token === TokenType.LEFT_BRACE) depth++;
    else if (token === TokenType.RIGHT_BRACE && --depth === 0) {
      dialect ??= keys.has("sourcedb") && keys.has("sourceid") && !keys.has("id") ? "pubannotation" : "jsonl";
    } else if (depth !== 1) return;
    else if (token === TokenType.STRING) lastString = value;
    else if (token === TokenType.COLON) keys.add(lastString);
    else if (token === TokenType.LEFT_BRACKET) {
      const told = TELLING_LISTS.get(lastString);
      // A record may have any field beside its text, and BioC has no text at this level.
      if (told !== "bioc-json" || !keys.has("text")) dialect ??= told;
    }
  };
  const bytes = Buffer.from(start);
  for (let at = 0; !dialect && at < bytes.length; at += 256) tokenizer.write(bytes.subarray(at, at + 256));
  return dialect;
}
