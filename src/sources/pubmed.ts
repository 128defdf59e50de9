import { type Document, type Metadata, RECORD_FORMAT } from "../document/record.js";
import { publicationDate, startOfPeriod } from "./publication-date.js";
import type { RecordFormat } from "./records.js";
import { SectionedText } from "./sectioned-text.js";
import { textOf, textsOf } from "./xml-inline.js";
import { readXmlRecords, type XmlFormat, type XmlReader, xmlRecordFormat } from "./xml-records.js";
import { find, findAll, type XmlElement } from "./xml-tree.js";

const DELETIONS = ["DeleteCitation", "DeleteDocument"];

const PUBMED: XmlFormat = {
  name: "PubMed XML",
  records: ["PubmedArticle", "PubmedBookArticle", ...DELETIONS],
  sets: ["PubmedArticleSet", "PubmedBookArticleSet"],
  ignored: new Set(
    "AuthorList InvestigatorList ReferenceList GrantList ChemicalList History annotation annotation-xml".split(" "),
  ),
  idOf: (record) => textOf(find(citationOf(record), "PMID")),
  toDocuments: (record, id) => (DELETIONS.includes(record.name) ? toDeletions(record) : [toDocument(record, id)]),
};

/** What a record has beyond a usual abstract's length is mostly names and references. */
const ABSTRACT_LENGTH = 1200;

export const PUBMED_RECORDS: RecordFormat = {
  ...xmlRecordFormat(PUBMED),
  textLength: (bytes) => Math.min(bytes, ABSTRACT_LENGTH),
};

/** Reads PubMed's baseline and update files and efetch's replies: articles, books and deletions. */
export const readPubmed: XmlReader = (chunks, context) => readXmlRecords(PUBMED_RECORDS, chunks, context);

function citationOf(record: XmlElement): XmlElement | undefined {
  return find(record, "MedlineCitation") ?? find(record, "BookDocument");
}

function toDeletions(record: XmlElement): Document[] {
  const ids = textsOf(findAll(record, "PMID")) ?? [];
  return ids.map((id) => ({ format: RECORD_FORMAT, id, text: "", deleted: true }));
}

function toDocument(record: XmlElement, id: string): Document {
  const citation = citationOf(record);
  // A book record has directly what an article's has in <Article>.
  const article = find(citation, "Article") ?? citation;
  const meta = readMetadata(record, citation, article);

  const text = new SectionedText();
  text.add(meta.title, { type: "title", path: [] });
  const inEnglish = findAll(citation, "OtherAbstract").filter(
    ({ attributes }) => (attributes.Language ?? "eng") === "eng",
  );
  for (const [index, abstract] of [...findAll(article, "Abstract"), ...inEnglish].entries()) {
    const unlabelled = { type: index === 0 ? "abstract" : "summary", path: [] };
    for (const part of findAll(abstract, "AbstractText")) {
      const label = part.attributes.Label?.trim();
      text.add(textOf(part), label && label !== "UNLABELLED" ? { ...unlabelled, path: [label] } : unlabelled);
    }
  }
  return { format: RECORD_FORMAT, id, meta, ...text.build() };
}

function readMetadata(record: XmlElement, citation?: XmlElement, article?: XmlElement): Metadata {
  const book = find(citation, "Book");
  // Only these lists: the others in a record identify the papers that it cites.
  const ids = [find(record, "PubmedData"), find(record, "PubmedBookData"), citation].flatMap((holder) =>
    findAll(holder, "ArticleIdList", "ArticleId"),
  );
  const idOfType = (type: string): string | undefined =>
    textOf(ids.find(({ attributes }) => attributes.IdType === type));
  const locationDoi = findAll(article, "ELocationID").find(
    ({ attributes }) => attributes.EIdType === "doi" && attributes.ValidYN !== "N",
  );
  const publicationTypes = textsOf(findAll(find(article, "PublicationTypeList") ?? article, "PublicationType"));
  const notices = findAll(citation, "CommentsCorrectionsList", "CommentsCorrections");
  return {
    pmid: textOf(find(citation, "PMID")),
    pmcid: idOfType("pmc"),
    doi: idOfType("doi") ?? textOf(locationDoi),
    title: readTitle(article) ?? textOf(find(book, "BookTitle")),
    date:
      readDate(find(article, "Journal", "JournalIssue", "PubDate")) ??
      readDate(find(article, "ArticleDate") ?? find(article, "ContributionDate")) ??
      readDate(find(book, "PubDate")),
    journal: textOf(find(article, "Journal", "Title") ?? find(book, "BookTitle")),
    mesh: textsOf(findAll(citation, "MeshHeadingList", "MeshHeading", "DescriptorName")),
    keywords: textsOf(findAll(citation, "KeywordList", "Keyword")),
    publicationTypes,
    fullText: false,
    retracted:
      publicationTypes?.includes("Retracted Publication") ||
      notices.some(({ attributes }) => attributes.RefType === "RetractionIn"),
  };
}

function readTitle(article?: XmlElement): string | undefined {
  const title = textOf(find(article, "ArticleTitle"));
  if (title && !/^\[Not Available\]\.?$/i.test(title)) return title;
  return textOf(find(article, "VernacularTitle")) ?? title;
}

function readDate(date?: XmlElement): string | undefined {
  const part = (name: string): string | undefined => textOf(find(date, name));
  return publicationDate(part("Year"), part("Month"), part("Day")) ?? startOfPeriod(part("MedlineDate"));
}
