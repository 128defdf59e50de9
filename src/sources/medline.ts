import { LitmillError } from "../document/errors.js";
import { type Document, type Metadata, RECORD_FORMAT } from "../document/record.js";
import { articleIds } from "./article-ids.js";
import { blockDocuments } from "./block-documents.js";
import type { Line } from "./input/decode.js";
import { type InputFile, inputError } from "./input/file.js";
import { startOfPeriod } from "./publication-date.js";
import type { ReadContext } from "./reader.js";
import { SectionedText } from "./sectioned-text.js";
import { collapseSpace } from "./xml-line.js";

/** The values of each tag, in order. */
type Fields = Map<string, string[]>;

/** A web page or a word processor changes the spaces and the dash of what is copied through it. */
const TAGGED = /^([A-Z]{2,4})\s*[-–](?:\s|$)(.*)$/s;
/** A label in capitals at the start of a sentence. The word list keeps "TNF: " and its kind in the text. */
const LABEL = /(?<=^|[.?!)\d] )([A-Z][A-Z ,/&()'-]{1,60}): /g;
const LABEL_WORD =
  /\b(BACKGROUND|INTRODUCTION|CONTEXT|RATIONALE|IMPORTANCE|AIM|OBJECTIVE|PURPOSE|GOAL|HYPOTHESIS|METHOD|METHODOLOGY|MATERIAL|DESIGN|APPROACH|SETTING|PATIENT|PARTICIPANT|SUBJECT|INTERVENTION|EXPOSURE|MEASURE|MEASUREMENT|OUTCOME|DATA|STUDY|CASE|RESULT|FINDING|DISCUSSION|INTERPRETATION|LIMITATION|CONCLUSION|IMPLICATION|SIGNIFICANCE|RELEVANCE|SUMMARY|MOTIVATION|AVAILABILITY|CONTACT|INFORMATION|REGISTRATION|FUNDING|EVIDENCE|UNLABELLED)S?\b/;

const tagOf = ({ text }: Line): string | undefined => TAGGED.exec(text)?.[1];

/** PubMed's records begin with `PMID`, and PMC's with `PMC`, which PubMed's have further down. `SO` is the last tag. */
function begins(line: Line, block: Line[]): boolean {
  const tag = tagOf(line);
  return (tag === "PMID" || tag === "PMC") && block.some((earlier) => [tag, "SO"].includes(tagOf(earlier)!));
}

function fieldsOf(lines: Line[], file: string): Fields {
  const fields: Fields = new Map();
  let values: string[] | undefined;
  for (const line of lines) {
    const [, tag, value] = TAGGED.exec(line.text) ?? [];
    if (tag && !line.fault)
      fields
        .set(tag, (values = fields.get(tag) ?? []))
        .get(tag)!
        .push(value);
    else if (values && !line.fault && /^\s/.test(line.text)) values[values.length - 1] += ` ${line.text}`;
    else {
      const fault = new LitmillError(
        "BAD_DOCUMENT",
        'expected a tag such as "TI  - ", or an indented line that goes on',
      );
      throw inputError(line.fault ?? fault, { file, line: line.number, documentId: fields.get("PMID")?.[0].trim() });
    }
  }
  return new Map([...fields].map(([tag, values]) => [tag, values.map(collapseSpace).filter(Boolean)]));
}

/** As in PubMed's XML, the labels of a structured abstract are headings, not text. */
function addAbstract(abstract: string, type: string, text: SectionedText): void {
  const labels = [...abstract.matchAll(LABEL)].filter(([, label]) => LABEL_WORD.test(label));
  text.add(abstract.slice(0, labels[0]?.index).trim(), { type, path: [] });
  labels.forEach(({ 0: mark, 1: label, index }, at) => {
    const part = abstract.slice(index + mark.length, labels[at + 1]?.index).trim();
    text.add(part, { type, path: label === "UNLABELLED" ? [] : [label] });
  });
}

function metadataOf(fields: Fields): Metadata {
  const first = (tag: string): string | undefined => fields.get(tag)?.[0];
  const all = (tag: string, clean = (value: string): string => value): string[] | undefined =>
    first(tag) === undefined ? undefined : [...new Set(fields.get(tag)!.map(clean))];
  const doi = [...(all("AID") ?? []), ...(all("LID") ?? [])].find((id) => id.endsWith(" [doi]"));
  const title = first("TI") ?? first("BTI");
  const meta: Metadata = {
    ...articleIds({ pmid: first("PMID"), pmcid: first("PMC"), doi }),
    title: !title || /^\[Not Available\]\.?$/i.test(title) ? (first("TT") ?? title) : title,
    date: startOfPeriod(first("DP")),
    journal: first("JT") ?? first("BTI") ?? first("TA"),
    // A star marks a major topic, and qualifiers follow the slash.
    mesh: all("MH", (heading) => heading.replace(/^\*|\/.*$/g, "")),
    keywords: all("OT", (keyword) => keyword.replace(/^\*/, "")),
    publicationTypes: all("PT"),
    fullText: false,
    retracted: fields.has("RIN") || !!all("PT")?.includes("Retracted Publication"),
  };
  return Object.fromEntries(Object.entries(meta).filter(([, value]) => value !== undefined));
}

function toDocument(lines: Line[], file: string): Document {
  const fields = fieldsOf(lines, file);
  const meta = metadataOf(fields);
  const id = meta.pmid ?? meta.pmcid;
  if (!id) throw new LitmillError("BAD_DOCUMENT", "the record has no PMID or PMC line", { line: lines[0].number });
  const text = new SectionedText();
  text.add(meta.title, { type: "title", path: [] });
  const others = (fields.get("OAB") ?? []).filter(
    (abstract, at) =>
      (fields.get("OABL")?.[at] ?? "eng") === "eng" && !/Abstract available from the publisher/.test(abstract),
  );
  [...(fields.get("AB") ?? []), ...others].forEach((abstract, at) =>
    addAbstract(abstract, at === 0 ? "abstract" : "summary", text),
  );
  return { format: RECORD_FORMAT, id, meta, ...text.build() };
}

/** Reads the tagged text that PubMed and PMC export as "PubMed", "MEDLINE" or `.nbib`. */
export function readMedline(file: InputFile, { onError }: ReadContext): AsyncGenerator<Document> {
  return blockDocuments(file, onError, begins, (lines) => toDocument(lines, file.path));
}
