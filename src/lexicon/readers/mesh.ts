// MeSH as NLM's XML: descriptors, and supplementary concepts.
import { SaxesParser } from "saxes";
import { LitmillError, messageOf } from "../../document/errors.js";
import { MAX_TEXT_LENGTH, tooMany } from "../../document/limits.js";
import { textChunks } from "../../sources/input/decode.js";
import type { InputFile } from "../../sources/input/file.js";
import { MAX_DEPTH } from "../../sources/xml-tree.js";
import { CHEMICAL, DISEASE, TISSUE } from "../categories.js";
import type { Name } from "../concept.js";
import { meshCategories } from "./identifiers.js";
import type { Reading } from "./reader.js";

/** A supplementary record has a class in place of tree numbers. */
const SUPPLEMENTARY_CLASSES = new Map([
  ["1", CHEMICAL],
  ["3", DISEASE],
  ["6", TISSUE],
]);

export const isMeshXml = (start: string): boolean => /<(Descriptor|Supplemental)RecordSet\b/.test(start);

export async function readMeshXml(file: InputFile, { collection }: Reading): Promise<void> {
  const parser = new SaxesParser();
  const open: string[] = [];
  let text = "";
  let record = { id: "", names: [] as Name[], categories: [] as string[] };
  let inPreferredConcept = false;
  let sinceRecord = 0;

  parser.on("opentag", ({ name, attributes }) => {
    text = "";
    if (name === "Concept") inPreferredConcept = attributes.PreferredConceptYN !== "N";
    if (open.length >= MAX_DEPTH) throw tooMany("the XML", MAX_DEPTH, "levels");
    if (open.push(name) !== 2) return;
    sinceRecord = 0;
    const category = name === "SupplementalRecord" && SUPPLEMENTARY_CLASSES.get(attributes.SCRClass ?? "1");
    record = { id: "", names: [], categories: category ? [category] : [] };
  });
  parser.on("text", (piece) => (text += piece));
  parser.on("cdata", (piece) => (text += piece));
  parser.on("closetag", ({ name }) => {
    // Deeper in a record, the same elements name the other records that it refers to.
    const [depth, parent] = [open.length, open.at(-2)];
    open.pop();
    if (depth === 2 && record.id && record.categories.length > 0) collection.add(record);
    else if (depth === 3 && name.endsWith("UI")) record.id = `mesh:${text.trim()}`;
    else if (name === "TreeNumber") record.categories.push(...meshCategories([text.trim()]));
    else if (name === "String" && depth === 4) record.names.push({ text, standing: "name" });
    else if (name === "String" && parent === "Term") {
      record.names.push({ text, standing: inPreferredConcept ? "synonym" : "related" });
    }
  });

  function write(chunk: string | null): void {
    try {
      parser.write(chunk);
    } catch (error) {
      if (error instanceof LitmillError) throw error;
      throw new LitmillError("BAD_INPUT", `the XML is cut short or malformed (${messageOf(error)})`);
    }
  }
  let begun = false;
  for await (const chunk of textChunks(file.open())) {
    if ((sinceRecord += chunk.length) > MAX_TEXT_LENGTH) throw tooMany("a record", MAX_TEXT_LENGTH, "characters");
    // XML allows nothing before its declaration, but editors leave blank lines there.
    write(begun ? chunk : chunk.trimStart());
    begun ||= /\S/.test(chunk);
  }
  write(null);
}
