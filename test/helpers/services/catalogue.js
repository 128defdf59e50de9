// What the mock services hold. An article is { pmid, pmcid, doi, words, added, published, citation, jats } and flags.
import { sharedXmlFiles } from "../xml.js";

const DAY_MS = 86_400_000;

export const dayAfter = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

function citationXml({ pmid, pmcid, doi, title, published: [date], publicationType = "Journal Article" }) {
  const [year, month, day] = date.split("-");
  const ids = Object.entries({ pmc: pmcid, doi }).filter(([, id]) => id);
  return (
    `<PubmedArticle><MedlineCitation><PMID>${pmid}</PMID><Article><Journal><JournalIssue><PubDate><Year>${year}</Year>` +
    `<Month>${month}</Month><Day>${day}</Day></PubDate></JournalIssue></Journal><ArticleTitle>${title}</ArticleTitle>` +
    `<PublicationTypeList><PublicationType>${publicationType}</PublicationType></PublicationTypeList></Article>` +
    `<MeshHeadingList><MeshHeading><DescriptorName>Mice</DescriptorName></MeshHeading></MeshHeadingList>` +
    `</MedlineCitation><PubmedData><ArticleIdList>` +
    ids.map(([type, id]) => `<ArticleId IdType="${type}">${id.replaceAll("<", "&lt;")}</ArticleId>`).join("") +
    `</ArticleIdList></PubmedData></PubmedArticle>`
  );
}

function jatsXml({ pmid, pmcid, title, body = "TGF-beta induces the expression of Foxp3 in T cells." }) {
  return (
    `<article><front><article-meta><article-id pub-id-type="pmcid">${pmcid}</article-id>` +
    `<article-id pub-id-type="pmid">${pmid}</article-id><title-group><article-title>${title}</article-title>` +
    `</title-group></article-meta></front><body><sec><title>Results</title><p>${body}</p></sec></body></article>`
  );
}

/** An invented article. `inPmc` gives it a PMCID and a full text, which `closed` keeps from download. */
export function invented(pmid, { inPmc = false, ...own } = {}) {
  const article = {
    pmid: String(pmid),
    pmcid: inPmc ? `PMC${pmid + 5_000_000}` : undefined,
    doi: `10.5555/Study.${pmid}`,
    title: `Kinase study ${pmid} of phosphorylation.`,
    added: "2024-05-01",
    published: ["2024-05-01"],
    ...own,
  };
  const jats = inPmc ? jatsXml(article) : undefined;
  return { words: article.title.toLowerCase(), citation: citationXml(article), jats, ...article };
}

/** `count` invented articles from PMID `first` on. */
export function inventedMany(count, fieldsOf = () => ({}), first = 1001) {
  return Array.from({ length: count }, (_, index) => invented(first + index, fieldsOf(index)));
}

const firstMatch = (pattern, xml) => pattern.exec(xml)?.[1];
const wordsOf = (xml) => xml.replace(/<[^>]*>/g, " ").toLowerCase();
const SHARED_DATES = { added: "2024-05-01", published: ["2024-05-01"] };

/** The citations in ../shared, one for each PMID. */
export function sharedCitations() {
  const articles = new Map();
  for (const { xml } of sharedXmlFiles("pubmed")) {
    for (const [citation] of xml.matchAll(/<(Pubmed(?:Book)?Article)>.*?<\/\1>/gs)) {
      const pmid = firstMatch(/<PMID[^>]*>(\d+)/, citation);
      articles.set(pmid, { pmid, citation, words: wordsOf(citation), ...SHARED_DATES });
    }
  }
  return [...articles.values()];
}

/** An article with a real full text and an invented citation. */
function withJats(xml) {
  const jats = firstMatch(/(<article[\s>].*<\/article>)/s, xml);
  const front = jats.slice(0, jats.indexOf("</front>"));
  const number = firstMatch(/pub-id-type="pmc(?:id)?">(?:PMC)?(\d+)/, front);
  const pmid = firstMatch(/pub-id-type="pmid">(\d+)/, front);
  if (!number || !pmid) return undefined;
  const doi = firstMatch(/pub-id-type="doi">([^<]+)/, front);
  return { ...invented(Number(pmid), { pmcid: `PMC${number}`, doi }), jats, words: wordsOf(jats) };
}

/** The articles of ../shared whose path matches, if they have a file each, a PMID and a PMCID. */
export function sharedArticles(paths) {
  const files = [...sharedXmlFiles("jats")].filter(
    ({ name, xml }) => paths.test(name) && xml.split("</article>").length === 2,
  );
  return files.flatMap(({ xml }) => withJats(xml) ?? []);
}
