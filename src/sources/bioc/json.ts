import { LitmillError } from "../../document/errors.js";
import { asString } from "../../document/named-values.js";
import type { FileReader } from "../formats.js";
import { isJsonObject, type JsonObject, nameAt, objectsAt, readJsonRecords } from "../json-records.js";
import { documentFromBioc } from "./document.js";
import type { Annotated, BiocDocument, BiocSentence, Infons } from "./structure.js";

/** What PubTator 3 puts beside a document's infons. */
const CITATION_FIELDS = ["pmid", "pmcid", "date", "journal", "authors"];

const numberAt = (holder: JsonObject, field: string): number => Number(nameAt(holder, field));

/** BioC allows only strings, but PubTator 3 has any JSON there. */
function infonsOf(infons: unknown): Infons {
  const entries = Object.entries(isJsonObject(infons) ? infons : {});
  return Object.fromEntries(
    entries.filter(([, value]) => value !== null && value !== undefined).map(([key, value]) => [key, asString(value)]),
  );
}

function annotated(holder: JsonObject): Annotated {
  return {
    infons: infonsOf(holder.infons),
    annotations: objectsAt(holder, "annotations").map((annotation) => ({
      id: nameAt(annotation, "id"),
      infons: infonsOf(annotation.infons),
      text: nameAt(annotation, "text") ?? "",
      locations: objectsAt(annotation, "locations").map((location) => ({
        offset: numberAt(location, "offset"),
        length: numberAt(location, "length"),
      })),
    })),
    relations: objectsAt(holder, "relations").map((relation) => ({
      id: nameAt(relation, "id"),
      infons: infonsOf(relation.infons),
      nodes: objectsAt(relation, "nodes").map((node) => ({
        refid: nameAt(node, "refid") ?? "",
        role: nameAt(node, "role") ?? "",
      })),
    })),
  };
}

function stretch(holder: JsonObject): BiocSentence {
  return { ...annotated(holder), offset: numberAt(holder, "offset"), text: nameAt(holder, "text") ?? "" };
}

function structureOf(record: JsonObject, id: string): BiocDocument {
  if (!("passages" in record)) {
    const fields = Object.keys(record).join(", ");
    throw new LitmillError("BAD_DOCUMENT", `a BioC document needs "passages"; the fields are: ${fields}`);
  }
  const { infons, ...rest } = annotated(record);
  const citation = infonsOf(Object.fromEntries(CITATION_FIELDS.map((field) => [field, record[field]])));
  const passages = objectsAt(record, "passages").map((passage) => ({
    ...stretch(passage),
    sentences: objectsAt(passage, "sentences").map(stretch),
  }));
  return { id, infons: { ...citation, ...infons }, ...rest, passages };
}

/** Reads a collection, a list of collections or documents, documents in a row, or PubTator 3's export. */
export const readBiocJson: FileReader = (file, context) =>
  readJsonRecords(
    {
      lists: ["documents", "PubTator3"],
      idOf: (record) => nameAt(record, "id"),
      toDocument: (record, id) => documentFromBioc(structureOf(record, id), context),
    },
    file,
    context,
  );
