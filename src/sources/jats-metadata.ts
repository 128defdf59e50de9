import type { Metadata } from "../document/record.js";
import { publicationDate, startOfPeriod } from "./publication-date.js";
import { textOf, textsOf } from "./xml-inline.js";
import { addressOf, descendants, find, findAll, type XmlElement } from "./xml-tree.js";

/** The kinds of date that say when an article appeared, best first. */
const DATE_TYPES = ["epub", "pub", "epub-ppub", "ppub", "publication", "original-publication", "collection"];
const LICENCE_ADDRESS = /https?:\/\/(?:www\.)?creativecommons\.org\/[\w/.-]*[\w/]/;

export function readJatsIdentifiers(article: XmlElement): Pick<Metadata, "pmid" | "pmcid" | "doi"> {
  const ids = findAll(article, "front", "article-meta", "article-id");
  const ofType = (type: string): string | undefined =>
    textOf(ids.find(({ attributes }) => attributes["pub-id-type"]?.toLowerCase() === type));
  const pmcNumber = /\d+/.exec(ofType("pmcid") ?? ofType("pmc") ?? ofType("pmc-uid") ?? "")?.[0];
  return { pmid: ofType("pmid"), pmcid: pmcNumber && `PMC${pmcNumber}`, doi: ofType("doi") };
}

export function readJatsMetadata(article: XmlElement): Metadata {
  const front = find(article, "front", "article-meta");
  const journal = find(article, "front", "journal-meta");
  const title = readJatsTitle(front);
  const type = article.attributes["article-type"];
  return {
    ...readJatsIdentifiers(article),
    title,
    date: readDate(front),
    journal: textOf(
      find(journal, "journal-title-group", "journal-title") ??
        find(journal, "journal-title") ??
        find(journal, "journal-id"),
    ),
    keywords: textsOf(findAll(front, "kwd-group").flatMap((group) => descendants(group).filter(isKeyword))),
    publicationTypes: type ? [type] : undefined,
    licence: readLicence(front),
    // A retraction notice is not itself retracted: it links to a "retracted-article".
    retracted:
      findAll(front, "related-article").some(
        ({ attributes }) => attributes["related-article-type"] === "retraction-forward",
      ) ||
      (type !== "retraction" && /^retracted(?: article)?:/i.test(title ?? "")),
  };
}

export function readJatsTitle(front: XmlElement | undefined): string | undefined {
  const title = textOf(find(front, "title-group", "article-title"));
  const subtitle = textOf(find(front, "title-group", "subtitle"));
  if (!title || !subtitle) return title ?? subtitle;
  return `${title}${/[.:?!]$/.test(title) ? "" : ":"} ${subtitle}`;
}

function isKeyword({ name }: XmlElement): boolean {
  return name === "kwd";
}

function readDate(front: XmlElement | undefined): string | undefined {
  const rank = ({ attributes }: XmlElement): number => {
    const index = DATE_TYPES.indexOf(attributes["date-type"] ?? attributes["pub-type"] ?? "pub");
    return index < 0 ? DATE_TYPES.length : index;
  };
  return findAll(front, "pub-date")
    .sort((a, b) => rank(a) - rank(b))
    .map((date) => {
      const part = (name: string): string | undefined => textOf(find(date, name));
      return publicationDate(part("year"), part("month"), part("day")) ?? startOfPeriod(part("string-date"));
    })
    .find(Boolean);
}

/** The licence's address where the article gives one, and otherwise its wording. */
function readLicence(front: XmlElement | undefined): string | undefined {
  // The first versions of the DTD had no <permissions>.
  const terms = find(front, "permissions") ?? front;
  const licence = find(terms, "license");
  const stated = (licence && addressOf(licence)) ?? textOf(find(licence, "license_ref"));
  if (stated) return stated;

  const statement = find(terms, "copyright-statement");
  const links = [...descendants(licence), ...descendants(statement)].map(addressOf);
  const address = LICENCE_ADDRESS.exec([...links, textOf(licence), textOf(statement)].join(" "))?.[0];
  const copyright = textOf(statement);
  return address ?? textOf(licence) ?? (copyright && /licen[cs]e|permit/i.test(copyright) ? copyright : undefined);
}
