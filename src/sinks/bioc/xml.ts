import type { BiocAnnotation, BiocPassage, BiocRelation, Infons } from "../../sources/bioc/structure.js";
import type { FileFormat } from "../file-format.js";
import { XML_DECLARATION, xmlText } from "../xml-text.js";
import { biocDocument, COLLECTION } from "./document.js";

export const biocXml: FileFormat = ({ lose }) => {
  const text = (value = ""): string => xmlText(String(value), lose);
  const each = <T>(items: T[], write: (item: T) => string): string => items.map(write).join("");
  const infons = (values: Infons): string =>
    each(Object.entries(values), ([key, value]) => `<infon key="${text(key)}">${text(value)}</infon>`);

  const annotation = (item: BiocAnnotation): string =>
    `<annotation id="${text(item.id)}">${infons(item.infons)}` +
    each(item.locations, ({ offset, length }) => `<location offset="${offset}" length="${length}"/>`) +
    `<text>${text(item.text)}</text></annotation>\n`;
  const relation = (item: BiocRelation): string =>
    `<relation id="${text(item.id)}">${infons(item.infons)}` +
    each(item.nodes, ({ refid, role }) => `<node refid="${text(refid)}" role="${text(role)}"/>`) +
    "</relation>\n";
  const passage = (item: BiocPassage): string =>
    `<passage>${infons(item.infons)}<offset>${item.offset}</offset><text>${text(item.text)}</text>\n` +
    `${each(item.annotations, annotation)}</passage>\n`;

  return {
    head:
      `${XML_DECLARATION}<!DOCTYPE collection SYSTEM "BioC.dtd">\n` +
      `<collection><source>${COLLECTION.source}</source><date/><key/>${infons(COLLECTION.infons)}\n`,
    write(document) {
      const bioc = biocDocument(document, lose);
      const content = each(bioc.passages, passage) + each(bioc.relations, relation);
      return `<document><id>${text(bioc.id)}</id>${infons(bioc.infons)}\n${content}</document>\n`;
    },
    tail: () => "</collection>\n",
  };
};
