import { XmlCutter } from "../../xml-cutter.js";
import { XmlEnvelope } from "../../xml-envelope.js";
import { ServiceError } from "./service-error.js";

/** The start of a reply in words, for a message: a service's own error text if it has one. */
export function gist(body: string): string {
  const head = body.slice(0, 20_000);
  const stated = /"(?:error|errMsg)"\s*:\s*"((?:[^"\\]|\\.)*)"|<(?:error|errMsg|message|title)\b[^>]*>([^<]+)/i.exec(
    head,
  );
  const text = stated?.[1] ?? stated?.[2] ?? head.replace(/<[^<>]*>/g, " ");
  // Cut between words, so that a key in the text is either whole, and then removed, or left out.
  const words = text.replace(/\s+/g, " ").trim();
  return (words.length > 300 ? words.slice(0, 300).replace(/\w*$/, "…") : words) || "an empty reply";
}

export function unexpectedReply(body: string): ServiceError {
  return new ServiceError(`unexpected reply: ${gist(body)}`);
}

/** NCBI leaves line breaks unescaped in its error messages. Anywhere else they are white space. */
export function parseJsonReply<T extends object>(body: string): T {
  let reply: unknown;
  try {
    reply = JSON.parse(body.replace(/[\n\r\t]/g, " "));
  } catch {
    throw unexpectedReply(body);
  }
  if (typeof reply !== "object" || reply === null) throw unexpectedReply(body);
  return reply as T;
}

/** For a reply that is one bare JATS article. */
export function wholeArticle(body: string): string {
  cutXmlReply(body, "article", ["article"]);
  return body;
}

/** The XML of each record of a reply that is whole and has the expected root, and the errors that stand among them. */
export function cutXmlReply(body: string, root: string, names: string[]): { records: string[]; errors: string[] } {
  const cutter = new XmlCutter(names);
  const envelope = new XmlEnvelope();
  const records: string[] = [];
  const errors: string[] = [];
  const pieces = [...cutter.write(Buffer.from(body)), ...cutter.end()];
  for (const { kind, bytes } of pieces) {
    if (kind === "between") errors.push(...envelope.write(bytes));
    else {
      envelope.noteRecord();
      records.push(bytes.toString());
    }
  }
  const isBare = names.includes(root) && records.length > 0;
  if (!isBare && envelope.root !== root) throw unexpectedReply(body);
  if (envelope.open.length > 0 || pieces.some(({ kind }) => kind === "truncated")) {
    throw new ServiceError(`the reply was cut short${errors.length > 0 ? `: ${errors[0]}` : ""}`);
  }
  return { records, errors };
}
