import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { sharedData } from "./shared.js";

/** Runs a format's reader on a string or a list of chunks, and resolves to its `documents` and `errors`. */
export async function readXml(reader, input, file = "sample.xml") {
  const documents = [];
  const errors = [];
  const context = { file, stem: "sample", onError: (error) => errors.push(error) };
  for await (const document of reader(typeof input === "string" ? [input] : input, context)) documents.push(document);
  return { documents, errors };
}

export function inChunks(text, size) {
  return Array.from({ length: Math.ceil(text.length / size) }, (_, i) => text.slice(i * size, (i + 1) * size));
}

/** The `name` and `xml` of every XML file in a shared archive. */
export function* sharedXmlFiles(archive) {
  const folder = sharedData(archive);
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    if (!/xml(\.gz)?$/.test(name)) continue;
    const bytes = readFileSync(join(folder, name));
    yield { name, xml: (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString() };
  }
}

export function slices(text, spans) {
  return spans.map(({ start, end }) => text.slice(start, end));
}

/** Each section as `[type, path, text]`, with the path's headings joined by " > ". */
export function outline({ text, sections }) {
  return sections.map(({ type, path = [], start, end }) => [type, path.join(" > "), text.slice(start, end)]);
}

/** What is untidy about a document's text or sections; empty for every document that an XML reader yields. */
export function layoutFaults({ text, sections }) {
  const faults = [...text.matchAll(/^\s|\s$|\s\s|[^\S \n]|\uFFFD|\\documentclass|<\/[a-z]+>|&#?\w+;/g)].map(
    ([fault]) => fault,
  );
  if (slices(text, sections).join("\n") !== text) faults.push("the sections do not cover the text");
  return faults;
}
