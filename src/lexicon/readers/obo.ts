import type { InputFile } from "../../sources/input/file.js";
import type { Name } from "../concept.js";
import { categoriesOf, identifierOf } from "./identifiers.js";
import { badRow, eachLine, type Reading } from "./reader.js";

const SYNONYM = /^"((?:[^"\\]|\\.)*)"\s*(\w*)\s*([^\s[]*)/;
/** Older ChEBI releases list structures as synonyms. */
const STRUCTURE = /^(SMILES|InChI|InChIKey|FORMULA)$/i;

interface Term {
  id?: string;
  names: Name[];
  obsolete?: boolean;
}

export const isObo = (start: string): boolean => /^\s*(format-version\s*:|\[Term\]\s*$)/im.test(start);

const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, (_, char: string) => ("nWt".includes(char) ? " " : char));

/** Without the modifiers and the comment that may end a line. */
const plainValue = (value: string): string =>
  unescaped(value.replace(/(?<!\s)\s+(\{[^{}]*=[^{}]*\}\s*)?(!\s.*)?$/, ""));

function synonymOf(value: string): Name[] {
  const [, text, scope, kind] = SYNONYM.exec(value) ?? [];
  if (text === undefined) throw badRow("a synonym must stand in quotation marks");
  if (STRUCTURE.test(kind) || scope.toUpperCase() === "BROAD") return [];
  return [{ text: unescaped(text), standing: scope.toUpperCase() === "EXACT" ? "synonym" : "related" }];
}

export async function readObo(file: InputFile, reading: Reading): Promise<void> {
  let term: Term | undefined;
  function endStanza(): void {
    if (!term?.id || term.obsolete) return;
    reading.collection.add({ id: term.id, categories: categoriesOf(term.id, reading.type), names: term.names });
  }
  await eachLine(file, reading, ({ text }) => {
    const line = text.trim();
    if (line.startsWith("[")) {
      endStanza();
      term = /^\[term\]/i.test(line) ? { names: [] } : undefined;
    }
    const [, tag, value] = /^(id|name|synonym|is_obsolete)\s*:\s*(.*)$/i.exec(line) ?? [];
    if (!term || !tag) return;
    switch (tag.toLowerCase()) {
      case "id":
        return void (term.id = identifierOf(plainValue(value), reading));
      case "name":
        return void term.names.push({ text: plainValue(value), standing: "name" });
      case "synonym":
        return void term.names.push(...synonymOf(value));
      default:
        term.obsolete = /^true/i.test(value);
    }
  });
  endStanza();
}
