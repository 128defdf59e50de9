import { endOfQuote, QUOTE_OPENERS } from "./xml-cutter.js";

/**
 * Makes the function that decodes a record without the named elements, which are most of its bytes and of the
 * parser's time. Only plain cases are cut out. Those that nest or hold a comment are left for the parser to pass over.
 */
export function skippingDecoder(names: ReadonlySet<string>): (bytes: Buffer) => string {
  if (names.size === 0) return (bytes) => bytes.toString();
  const start = new RegExp(`<(?:${QUOTE_OPENERS}|(${[...names].join("|")})(?:[ \\t\\r\\n][^<>]*)?>)`, "g");
  const ends = new Map(
    [...names].map((name) => [name, new RegExp(`<(?:[!?]|/${name}>|/?${name}[ \\t\\r\\n/>])`, "g")]),
  );

  return (bytes) => {
    const text = bytes.toString("latin1");
    const kept = Buffer.allocUnsafe(bytes.length);
    let size = 0;
    let from = 0;
    start.lastIndex = 0;
    for (let match; (match = start.exec(text));) {
      const [tag, name] = match;
      if (name === undefined) start.lastIndex = endOfQuote(text, start.lastIndex, tag, true)!;
      if (name === undefined || tag.endsWith("/>")) continue;
      const end = ends.get(name)!;
      end.lastIndex = start.lastIndex;
      const found = end.exec(text)?.[0];
      // The record is malformed, and looking again from each later tag would take quadratic time.
      if (found === undefined) break;
      if (found[1] !== "/" || !found.endsWith(">")) continue;
      size += bytes.copy(kept, size, from, match.index);
      from = start.lastIndex = end.lastIndex;
    }
    return from === 0 ? bytes.toString() : kept.toString("utf8", 0, size + bytes.copy(kept, size, from));
  };
}
