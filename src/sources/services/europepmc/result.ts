import { decodeHTMLStrict } from "entities/decode";
import { type Document, type Metadata, RECORD_FORMAT } from "../../../document/record.js";
import { SectionedText } from "../../sectioned-text.js";
import { Line } from "../../xml-line.js";

/** A hit, as far as litmill reads it. A brief one has only the first four fields. */
export interface Result {
  id: string;
  source: string;
  pmid?: string;
  pmcid?: string;
  doi?: string;
  title?: string;
  abstractText?: string;
  firstPublicationDate?: string;
  pubYear?: string;
  license?: string;
  isOpenAccess?: string;
  journalInfo?: { journal?: { title?: string } };
  pubTypeList?: { pubType?: string[] };
  keywordList?: { keyword?: string[] };
  meshHeadingList?: { meshHeading?: { descriptorName: string }[] };
  commentCorrectionList?: { commentCorrection?: { type?: string }[] };
}

/** Tags go by name, since "<" stands unescaped in the text: `p <.05`, `<LOD`. */
const TAG_NAMES = "[abiu]|su[bp]|em|strong|italic|bold|sc|underline|span|ext-link|inline-formula|mml:\\w+";
const INLINE_TAG = new RegExp(`(</?(?:${TAG_NAMES})(?:\\s+[\\w:-]+="[^"<>]*")*\\s*/?>)`, "i");
const BLOCK = /<(?:h\d|title)>(.{0,200}?)<\/(?:h\d|title)>|<\/?(?:p|br|sec|div|li|ul|ol)\s*\/?>/is;

function plainText(marked = ""): string {
  const line = new Line();
  let isRaised = false;
  for (const [index, part] of marked.split(INLINE_TAG).entries()) {
    if (index % 2 === 1) isRaised = /^<\/?sup/i.test(part) ? part[1] !== "/" : isRaised;
    else if (isRaised) line.addRaised(decodeHTMLStrict(part));
    else line.add(decodeHTMLStrict(part));
  }
  return line.take();
}

/** A PMID or PMCID, or for a preprint, patent or the like its source and id: `PPR/PPR123`. */
export function keyOf({ source, id }: Result): string {
  return source === "MED" || source === "PMC" ? id : `${source}/${id}`;
}

function metadataOf(result: Result): Metadata {
  const publicationTypes = result.pubTypeList?.pubType;
  const notices = result.commentCorrectionList?.commentCorrection ?? [];
  const meta: Metadata = {
    pmid: result.pmid,
    pmcid: result.pmcid,
    doi: result.doi,
    // Some titles come with their tags escaped.
    title: plainText(decodeHTMLStrict(result.title ?? "")) || undefined,
    date: result.firstPublicationDate ?? result.pubYear,
    journal: result.journalInfo?.journal?.title,
    mesh: result.meshHeadingList?.meshHeading?.map(({ descriptorName }) => descriptorName),
    keywords: result.keywordList?.keyword?.filter(Boolean).map((keyword) => plainText(keyword)),
    publicationTypes,
    licence: result.license,
    fullText: false,
    retracted:
      publicationTypes?.some((type) => /^retracted publication$/i.test(type)) ||
      notices.some(({ type = "" }) => /^retraction in$/i.test(type)),
  };
  return Object.fromEntries(Object.entries(meta).filter(([, value]) => value !== undefined));
}

/** The title and abstract of a hit. */
export function citationOf(result: Result): Document {
  const meta = metadataOf(result);
  const text = new SectionedText();
  text.add(meta.title, { type: "title", path: [] });
  let position = { type: "abstract", path: [] as string[] };
  for (const [index, part] of (result.abstractText ?? "").split(BLOCK).entries()) {
    if (index % 2 === 0) text.add(plainText(part), position);
    else if (part) position = { type: "abstract", path: [plainText(part)] };
  }
  const id = result.source === "PPR" ? result.id : keyOf(result);
  return { format: RECORD_FORMAT, id, meta, ...text.build() };
}
