import { LitmillError } from "../../document/errors.js";
import { type Document, type Metadata, RECORD_FORMAT } from "../../document/record.js";
import { articleIds } from "../article-ids.js";
import { wholeText } from "../input/decode.js";
import type { InputFile } from "../input/file.js";
import { readJatsText } from "../jats-text.js";
import { writtenDate } from "../publication-date.js";
import type { ReadContext } from "../reader.js";
import { collapseSpace } from "../xml-line.js";
import { asJatsArticle } from "./as-jats.js";
import { mainContent } from "./content.js";
import { type HtmlPage, parsePage } from "./dom.js";

/** From the tags that publishers add for Google Scholar, or else Dublin Core's. */
function metadataOf({ documentElement: page }: HtmlPage): Metadata {
  const tags = page.querySelectorAll("meta[name][content]");
  const all = (name: string): string[] =>
    tags
      .filter((tag) => tag.getAttribute("name")!.toLowerCase() === name)
      .map((tag) => collapseSpace(tag.getAttribute("content")!));
  const first = (...names: string[]): string | undefined => names.flatMap(all).find(Boolean);
  const address =
    first("citation_fulltext_html_url") ?? page.querySelector("link[rel=canonical]")?.getAttribute("href");
  const keywords = all("citation_keywords")
    .flatMap((list) => list.split(/\s*;\s*/))
    .filter(Boolean);
  return {
    ...articleIds({
      pmid: first("citation_pmid"),
      pmcid: first("citation_pmcid") ?? /\/(PMC\d+)/.exec(address ?? "")?.[1],
      doi: first("citation_doi", "dc.identifier", "prism.doi"),
    }),
    title: first("citation_title", "dc.title"),
    date: writtenDate(first("citation_publication_date", "citation_date", "citation_online_date", "dc.date")),
    journal: first("citation_journal_title", "prism.publicationname"),
    ...(keywords.length > 0 && { keywords }),
  };
}

/** One article a page, without its navigation and references. */
export async function* readHtml(file: InputFile, { stem, onLeftOut }: ReadContext): AsyncGenerator<Document> {
  const page = parsePage(await wholeText(file));
  const stated = metadataOf(page);
  // A page's <title> mostly has the site's name in it too.
  const pageTitle = collapseSpace(page.documentElement.querySelector("title")?.textContent ?? "");
  const heading = page.body
    .querySelectorAll("h1")
    .map(({ textContent }) => collapseSpace(textContent))
    .filter((text, _at, all) => text !== "" && (all.length === 1 || pageTitle.includes(text)))
    .sort((a, b) => b.length - a.length)[0];
  const { content, title: guessed } = mainContent(page);
  const title = stated.title ?? heading ?? guessed;
  const { text, sections, fullText } = content ? readJatsText(asJatsArticle(content, title), title) : { text: "" };
  if (text === "" || text === title) {
    if (!file.named) return onLeftOut?.("a document, since the page has no article text");
    throw new LitmillError("BAD_DOCUMENT", "the page has no article text; if scripts load it, save it from a browser");
  }
  const meta = Object.fromEntries(
    Object.entries({ ...stated, title, fullText }).filter(([, value]) => value !== undefined),
  );
  yield { format: RECORD_FORMAT, id: stated.pmcid ?? stated.pmid ?? stated.doi ?? stem, meta, text, sections };
}
