import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { BC2GM_TEXT, CHEMPROT_TEXT, STANDOFF_TEXT } from "./input/companions.js";
import type { InputFile } from "./input/file.js";
import type { ReadContext } from "./reader.js";
import type { RecordFormat } from "./records.js";
import type { XmlReader } from "./xml-records.js";

/** Reads a format from one file, and perhaps the files beside it. */
export type FileReader = (file: InputFile, context: ReadContext) => AsyncIterable<Document>;

interface Format {
  /** The files of a folder that `--from` applies to, beside those that show the format by their content. */
  names: RegExp;
  /** The root elements that tell an XML format. */
  roots?: string[];
  load(): Promise<FileReader | RecordFormat>;
}

const XML_NAMES = /\.n?xml$/i;
const JSON_NAMES = /\.(jsonl|ndjson|json)$/i;

function undecoded(reader: XmlReader): FileReader {
  return (file, context) => reader(file.open(), context);
}

const formats = {
  jats: {
    names: XML_NAMES,
    roots: ["article", "pmc-articleset", "OAI-PMH"],
    load: async () => (await import("./jats.js")).JATS_RECORDS,
  },
  pubmed: {
    names: XML_NAMES,
    roots: ["PubmedArticleSet", "PubmedBookArticleSet", "PubmedArticle", "PubmedBookArticle", "eFetchResult"],
    load: async () => (await import("./pubmed.js")).PUBMED_RECORDS,
  },
  jsonl: { names: JSON_NAMES, load: async () => (await import("./jsonl.js")).JSONL_RECORDS },
  text: { names: /\.(txt|text|md)$/i, load: async () => (await import("./text.js")).readText },
  standoff: { names: STANDOFF_TEXT, load: async () => (await import("./standoff-files.js")).readStandoff },
  pubtator: { names: /\.pubtator(\.txt)?$/i, load: async () => (await import("./pubtator.js")).readPubtator },
  brat: { names: STANDOFF_TEXT, load: async () => (await import("./standoff-files.js")).readBrat },
  "bioc-xml": {
    names: /\.(xml|bioc)$/i,
    load: async () => undecoded((await import("./bioc/xml.js")).readBiocXml),
  },
  "bioc-json": { names: JSON_NAMES, load: async () => (await import("./bioc/json.js")).readBiocJson },
  pubannotation: {
    names: JSON_NAMES,
    load: async () => (await import("./pubannotation.js")).readPubAnnotation,
  },
  txm: { names: XML_NAMES, roots: ["txm"], load: async () => undecoded((await import("./txm.js")).readTxm) },
  medline: { names: /\.(nbib|medline)$/i, load: async () => (await import("./medline.js")).readMedline },
  html: { names: /\.x?html?$/i, load: async () => (await import("./html/read.js")).readHtml },
  csv: { names: /\.csv$/i, load: async () => (await import("./table/read.js")).readTable },
  tsv: { names: /\.(tsv|tab)$/i, load: async () => (await import("./table/read.js")).readTable },
  bc2gm: { names: BC2GM_TEXT, load: async () => (await import("./bc2gm.js")).readBc2gm },
  chemprot: { names: CHEMPROT_TEXT, load: async () => (await import("./chemprot.js")).readChemprot },
  ppi: {
    names: XML_NAMES,
    roots: ["corpus"],
    load: async () => undecoded((await import("./interaction-xml.js")).readPpi),
  },
  ddi: {
    names: XML_NAMES,
    roots: ["document"],
    load: async () => undecoded((await import("./interaction-xml.js")).readDdi),
  },
} satisfies Record<string, Format>;

export type InputFormat = keyof typeof formats;
export const FORMATS: Record<InputFormat, Format> = formats;
export const INPUT_FORMATS = Object.keys(formats) as InputFormat[];

export function parseInputFormat(name: string): InputFormat {
  const format = INPUT_FORMATS.find((format) => format === name.toLowerCase());
  if (format) return format;
  throw new LitmillError("BAD_OPTION", `unknown input format "${name}"; choose from ${INPUT_FORMATS.join(", ")}`);
}
