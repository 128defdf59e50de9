import { Readability } from "@mozilla/readability";
import { sectionType } from "../jats-section-type.js";
import { HEADINGS, type HtmlElement, type HtmlPage } from "./dom.js";

/** Keeps a heading's level, since Readability turns `h1` into `h2`. */
export const LEVEL = "data-level";
/** Marks the paragraph after the abstract, since an introduction often has no heading. */
export const AFTER_ABSTRACT = "data-after-abstract";

/** What is never the article. Readability knows news pages, and takes a reference list for prose. */
const FURNITURE = [
  "nav, aside, button, select, dialog, template, svg, [role=navigation], [role=doc-bibliography], [role=doc-biblioref-list]",
  ".ref-list, .references, .reference-list, .bibliography, #references, #ref-list, #bibliography",
  ".sr-only, .visually-hidden, .screen-reader-text, .MathJax_Preview",
].join(", ");
/** Sites from before HTML5, PMC's among them, mark figures and tables by class. */
const FLOATS = ":is(div, section):is(.fig, .figure, .table-wrap, .tw)";
const WRAPPERS = "section, div";

export const isAbstractHeading = (heading: string): boolean => /^\s*abstract\W*$/i.test(heading);

/** Otherwise a table's label would head a section, and a caption pass for a paragraph. */
function markFloats(page: HtmlPage): void {
  for (const float of page.body.querySelectorAll(FLOATS)) {
    const figure = page.createElement("figure");
    figure.append(...float.childNodes);
    float.replaceWith(figure);
  }
}

function markHeadings(body: HtmlElement): void {
  for (const heading of body.querySelectorAll(HEADINGS)) {
    heading.setAttribute(LEVEL, heading.localName.slice(1));
    // Ids are often made of the heading's words, and Readability drops "growth-media" as it would "social-media".
    heading.removeAttribute("id");
  }
}

function markAbstractEnd(body: HtmlElement): void {
  const heading = body.querySelectorAll(HEADINGS).find(({ textContent }) => isAbstractHeading(textContent));
  const wrapper = heading?.parentElement?.closest(WRAPPERS);
  const paragraphs = body.querySelectorAll("p");
  const last = paragraphs.findLastIndex((paragraph) => wrapper?.contains(paragraph));
  if (last >= 0) paragraphs[last + 1]?.setAttribute(AFTER_ABSTRACT, "true");
}

/** Readability picks one element and its likeliest siblings, so one long section could hide the others. */
function unwrapSections(body: HtmlElement): void {
  const known = body
    .querySelectorAll(HEADINGS)
    .filter(({ textContent }) => isAbstractHeading(textContent) || sectionType(textContent));
  if (known.length < 2) return;
  let article = known[0];
  while (!known.every((heading) => article.contains(heading))) article = article.parentElement!;
  const parts = new Set<HtmlElement>();
  for (const heading of known) {
    let part = heading;
    while (part !== article && part.parentElement !== article) part = part.parentElement!;
    if (part !== article) parts.add(part);
  }
  for (const wrapper of [...parts].flatMap((part) => [...part.querySelectorAll(WRAPPERS), part])) {
    const holdsBlocks = wrapper.querySelector(`p, ${HEADINGS}`) !== null;
    if (wrapper.matches(WRAPPERS) && holdsBlocks && !wrapper.closest("figure, table, [hidden], [aria-hidden=true]")) {
      wrapper.replaceWith(...wrapper.childNodes);
    }
  }
}

/** The element with the page's article, and the title that the page seems to have. The page is used up. */
export function mainContent(page: HtmlPage): { content?: HtmlElement; title?: string } {
  for (const element of page.body.querySelectorAll(FURNITURE)) element.remove();
  markFloats(page);
  markHeadings(page.body);
  markAbstractEnd(page.body);
  unwrapSections(page.body);
  const serializer = (element: unknown): HtmlElement => element as HtmlElement;
  const article = new Readability(page, { serializer, keepClasses: true }).parse();
  return { content: article?.content ?? undefined, title: article?.title || undefined };
}
