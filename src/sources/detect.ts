import { FORMATS, INPUT_FORMATS, type InputFormat } from "./formats.js";
import { BC2GM_TEXT, CHEMPROT_TEXT, chemprotTable, siblingNamed, STANDOFF_TEXT } from "./input/companions.js";
import type { InputFile } from "./input/file.js";
import { jsonDialect } from "./json-dialect.js";
import { hasStandoffFiles } from "./standoff-files.js";
import { findHeader } from "./table/header.js";

/** How far into a file its format must show. DOCTYPEs with their own entities can be long. */
const MAX_HEAD_BYTES = 2 ** 20;

const PUBTATOR_START = /^[^\s|]+\|t\|/i;
const JSON_START = /^(\[\s*)?\{\s*("|\}|$)/;
const MEDLINE_START = /^(PMID|PMC)[ \xa0]*[-–][ \xa0]*(PMC)?\d+[ \xa0]*$/m;
const HTML_START = /^(<\?xml[^>]*>\s*)?(<!--[^]{0,2000}?-->\s*){0,9}<(!doctype\s+html|html[\s>])/i;
const BIOC_CHILDREN = new Map([
  ["collection", [undefined, "source", "date", "key", "infon", "document"]],
  ["document", ["id"]],
]);
const TXM_WORD = /<w\s+id\s*=/;
/** How nearly every article's file begins. A folder has millions, so these are told without a parser. */
const PLAIN_OPENING =
  /^(?:<\?[^<>]*\?>\s*|<!DOCTYPE[^<>[]*>\s*)*<([A-Za-z][\w.-]*)(?:\s+[\w.:-]+="[^"<]*")*\s*>\s*(?:<\?[^<>]*\?>\s*)*<([A-Za-z][\w.-]*)[\s/>]/;
const OPENING_BYTES = 2048;
const BINARY_START = /^%PDF-|\0/;

/** A format, or what the file is instead. A `broken` one claims by its name to be something readable. */
export type Verdict = { format: InputFormat } | { format?: undefined; found: string; broken?: boolean };

function startOf(head: Buffer): string {
  const opening = head.toString("utf8", 0, OPENING_BYTES).trimStart();
  const root = PLAIN_OPENING.exec(opening)?.[1] ?? "";
  // Nothing further on could tell another format.
  if (FORMATS.jats.roots!.includes(root) || FORMATS.pubmed.roots!.includes(root)) return opening;
  return head.toString("utf8", 0, MAX_HEAD_BYTES).trimStart();
}

/** The names of the root element and of its first child, as far as `start` shows them. */
async function firstElements(start: string): Promise<(string | undefined)[]> {
  if (!start.startsWith("<")) return [];
  const plain = PLAIN_OPENING.exec(start.slice(0, OPENING_BYTES));
  if (plain) return plain.slice(1);
  const { SaxesParser } = await import("saxes");
  const parser = new SaxesParser();
  const names: string[] = [];
  // Faults are for the format's reader to report. A handler would be given an Error for each, which is slow.
  parser.fail = () => parser;
  parser.on("opentagstart", ({ name }) => names.push(name.replace(/^.*:/, "")));
  for (let at = 0; names.length < 2 && at < start.length; at += 256) parser.write(start.slice(at, at + 256));
  return names.slice(0, 2);
}

function xmlFormat([root, child]: (string | undefined)[]): InputFormat | undefined {
  // Other formats have roots of these names too.
  if (BIOC_CHILDREN.get(root ?? "")?.includes(child)) return "bioc-xml";
  const format = INPUT_FORMATS.find((format) => root !== undefined && FORMATS[format].roots?.includes(root));
  // People wrap articles in a root of their own naming.
  return format ?? (child === "article" && !/^(html|body|main|div)$/i.test(root ?? "") ? "jats" : undefined);
}

/** Whether more bytes could not change what `detectFormat` says. */
export async function showsFormat(head: Buffer): Promise<boolean> {
  if (head.length >= MAX_HEAD_BYTES || head.includes(0)) return true;
  const start = startOf(head);
  if (start.startsWith("<")) {
    const [root, child] = await firstElements(start);
    // The corpora whose root is <document> show which they are at their first sentence.
    return child !== undefined && (root !== "document" || /<(w\s+id\s*=|sentence|id>)/.test(start));
  }
  if (JSON_START.test(start)) return (await jsonDialect(start)) !== undefined;
  return /^[^[].*[\r\n]/s.test(start) || start.length > 256;
}

export async function detectFormat(file: InputFile, head: Buffer): Promise<Verdict> {
  const { name, named } = file;
  if (STANDOFF_TEXT.test(name) && (await hasStandoffFiles(file))) return { format: "standoff" };
  if (BC2GM_TEXT.test(name) && (await siblingNamed(file, "gene.eval"))) return { format: "bc2gm" };
  if (CHEMPROT_TEXT.test(name) && (await chemprotTable(file, "entities"))) return { format: "chemprot" };

  const start = startOf(head);
  const [root, child] = await firstElements(start);
  const xml = root === "document" && TXM_WORD.test(start) ? "txm" : xmlFormat([root, child]);
  if (xml) return { format: xml };
  if (PUBTATOR_START.test(start) || FORMATS.pubtator.names.test(name)) return { format: "pubtator" };
  if (MEDLINE_START.exec(start)?.index === 0 || FORMATS.medline.names.test(name)) return { format: "medline" };
  if (HTML_START.test(start) || FORMATS.html.names.test(name)) return { format: "html" };
  const dialect = JSON_START.test(start) && (await jsonDialect(start));
  if (dialect && dialect !== "jsonl") return { format: dialect };
  if (/\.(jsonl|ndjson)$/i.test(name)) return { format: "jsonl" };
  // The .json files in folders are mostly something else, such as the copies that GE 2013 keeps.
  if (JSON_START.test(start) && (named || !/\.json$/i.test(name))) return { format: "jsonl" };
  if (root !== undefined && (start.startsWith("<?xml") || !STANDOFF_TEXT.test(name))) {
    return { found: `XML whose root is <${root}>` };
  }
  const table = (["csv", "tsv"] as const).find((format) => FORMATS[format].names.test(name));
  // Most tables in a folder are data, and one that has only titles may be a list of its files.
  if (table && !BINARY_START.test(start) && (named || (await findHeader(start))?.hasText)) return { format: table };
  // A spreadsheet saves tabs as .txt, and a pipe has no name. A first line of prose does not pass for a header.
  const isNameless = named && (STANDOFF_TEXT.test(name) || !name.includes("."));
  if (isNameless && (await findHeader(/^.{0,2000}/.exec(start)![0]))?.isUnmistakable) return { format: "csv" };
  if (/\.(txt|text)$/i.test(name)) return { format: "text" };

  const broken = FORMATS.jats.names.test(name);
  if (BINARY_START.test(start)) return { found: "binary or UTF-16, not UTF-8 text", broken };
  if (broken) return { found: start === "" ? "empty" : "named as XML, but has no root element", broken };
  // A command before this one in a pipe may well have had nothing to write.
  if (named && start === "") return { format: "jsonl" };
  if (named && (!name.includes(".") || FORMATS.text.names.test(name))) return { format: "text" };
  return { found: "of no kind that its name or content tells" };
}
