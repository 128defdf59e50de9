import { readXmlRecords, type XmlReader } from "../xml-records.js";
import { find, findAll, type XmlElement } from "../xml-tree.js";
import { documentFromBioc } from "./document.js";
import type { Annotated, BiocSentence, Infons } from "./structure.js";

/** As it stands: offsets count its white space. */
function content(element?: XmlElement): string {
  return element?.children.map((node) => (typeof node === "string" ? node : content(node))).join("") ?? "";
}

const numberOf = (text = ""): number => (text.trim() === "" ? NaN : Number(text));
const idOf = (record: XmlElement): string | undefined => content(find(record, "id")).trim() || undefined;

function infonsOf(element: XmlElement): Infons {
  return Object.fromEntries(findAll(element, "infon").map((infon) => [infon.attributes.key ?? "", content(infon)]));
}

function annotated(element: XmlElement): Annotated {
  return {
    infons: infonsOf(element),
    annotations: findAll(element, "annotation").map((annotation) => ({
      id: annotation.attributes.id,
      infons: infonsOf(annotation),
      text: content(find(annotation, "text")),
      locations: findAll(annotation, "location").map(({ attributes }) => ({
        offset: numberOf(attributes.offset),
        length: numberOf(attributes.length),
      })),
    })),
    relations: findAll(element, "relation").map((relation) => ({
      id: relation.attributes.id,
      infons: infonsOf(relation),
      nodes: findAll(relation, "node").map(({ attributes: { refid = "", role = "" } }) => ({ refid, role })),
    })),
  };
}

function stretch(element: XmlElement): BiocSentence {
  const offset = numberOf(content(find(element, "offset")));
  return { ...annotated(element), offset, text: content(find(element, "text")) };
}

export const readBiocXml: XmlReader = (chunks, context) =>
  readXmlRecords(
    {
      name: "BioC XML",
      records: ["document"],
      sets: ["collection"],
      ignored: new Set(),
      idOf,
      toDocuments(record, id) {
        const passages = findAll(record, "passage").map((passage) => ({
          ...stretch(passage),
          sentences: findAll(passage, "sentence").map(stretch),
        }));
        return [documentFromBioc({ id, ...annotated(record), passages }, context)];
      },
    },
    chunks,
    context,
  );
