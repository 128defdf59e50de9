import type { Span } from "../../../document/record.js";
import type { PageDocument, PageEntity, Stretch } from "../../page-document.js";
import { tinted } from "../colours.js";
import { asButton, type Child, html } from "../dom.js";
import { type Block, cutAt, overlaps } from "./blocks.js";
import { type Bundle, type Filters, isMistake, type Selection } from "./selection.js";

/** Where arrows start and end: the first piece of each entity and trigger that is on the page. */
export type Anchors = Map<PageEntity | Bundle, HTMLElement>;

interface Mark extends Span {
  owner: PageEntity | Bundle;
}

interface Drawing {
  page: PageDocument;
  selection: Selection;
  anchors: Anchors;
  onEntities: (entities: PageEntity[], element: HTMLElement) => void;
}

const isBundle = (owner: Mark["owner"]): owner is Bundle => "links" in owner;

/** Shortest first, so that the innermost mention gives a piece its colour. */
function marksOf({ entities, bundles }: Selection): Mark[] {
  const pieces = (owner: Mark["owner"], stretch?: Stretch): Mark[] =>
    (stretch?.fragments ?? (stretch ? [stretch] : [])).map(({ start, end }) => ({
      ...{ owner, start },
      end: Math.max(end, start + 1),
    }));
  return [
    ...entities.flatMap((entity) => pieces(entity, entity)),
    ...bundles.flatMap((bundle) => pieces(bundle, bundle.links[0].trigger)),
  ].sort((a, b) => a.end - a.start - (b.end - b.start));
}

function entityPiece(element: HTMLElement, entities: PageEntity[], drawing: Drawing): void {
  const [innermost] = entities;
  const open = (): void => drawing.onEntities(entities, element);
  tinted(element, innermost.type).classList.add("entity");
  element.title = entities.map(({ type, outcome }) => (outcome ? `${type} (${outcome})` : type)).join(", ");
  element.classList.toggle("faded", drawing.selection.fadedEntities.has(innermost));
  const outcomes = entities.filter(isMistake).map(({ outcome }) => outcome);
  if (outcomes.length > 0) element.dataset.outcome = [...new Set(outcomes)].join(", ");
  // One stop of the Tab key for an entity, however many pieces it has.
  if (entities.every((entity) => drawing.anchors.has(entity))) element.addEventListener("click", open);
  else asButton(element, open);
}

function markedText(span: Span, allMarks: Mark[], drawing: Drawing): Child[] {
  const marks = allMarks.filter((mark) => overlaps(mark, span));
  const edges = marks.flatMap(({ start, end }) => [Math.max(start, span.start), Math.min(end, span.end)]);
  return cutAt([span.start, span.end, ...edges]).map((piece) => {
    const words = drawing.page.text.slice(piece.start, piece.end);
    const owners = marks.filter((mark) => overlaps(mark, piece)).map(({ owner }) => owner);
    if (owners.length === 0) return words;
    const element = html("span", {}, words);
    const [bundles, entities] = [owners.filter(isBundle), owners.filter((owner) => !isBundle(owner)) as PageEntity[]];
    if (entities.length > 0) entityPiece(element, entities, drawing);
    else tinted(element, bundles[0].links[0].type).classList.add("trigger");
    for (const owner of owners) if (!drawing.anchors.has(owner)) drawing.anchors.set(owner, element);
    return element;
  });
}

/** The sentences of the block that hold one of the spans, with neighbours joined. */
function excerpts(block: Block, wanted: Span[], { text, sentences }: PageDocument): Span[] {
  const inBlock = (spans: Span[]): Span[] => spans.filter((span) => overlaps(span, block));
  const here = inBlock(wanted);
  const edges = inBlock(sentences).map(({ start }) => Math.max(start, block.start));
  const kept: Span[] = [];
  for (const sentence of cutAt([block.start, block.end, ...edges])) {
    if (!here.some((span) => overlaps(span, sentence))) continue;
    const last = kept.at(-1);
    if (last && text.slice(last.end, sentence.start).trim() === "") last.end = sentence.end;
    else kept.push(sentence);
  }
  return kept;
}

/** Where the events and relations stand, and with `onlyMistakes` the wrong entities too. */
function spansOfNote({ entities, bundles }: Selection, { onlyMistakes }: Filters): Span[] {
  const links = bundles.flatMap((bundle) => bundle.links);
  const refs = new Set(links.flatMap(({ args }) => args.map(({ ref }) => ref)));
  return [
    ...links.flatMap(({ trigger }) => trigger ?? []),
    ...entities.filter((entity) => refs.has(entity.id) || (onlyMistakes && isMistake(entity))),
  ];
}

function tagOf({ type, section, start, end }: Block, text: string): "h2" | "h3" | "h4" | "p" {
  if (type === "title") return "h2";
  const path = section?.path ?? [];
  if (!path.includes(text.slice(start, end))) return "p";
  return path[0] === text.slice(start, end) ? "h3" : "h4";
}

/** What the text itself does not say of a section: its type, and a label such as "Figure 1" or "METHODS". */
function captionOf(block: Block, previous: Block | undefined, text: string): string | undefined {
  const { type, section } = block;
  if (!section || section === previous?.section || tagOf(block, text) !== "p") return undefined;
  const isLabelled = ["abstract", "caption", "table"].includes(type);
  if (!isLabelled && type === previous?.type) return undefined;
  return [type, isLabelled && section.path?.at(-1)].filter(Boolean).join(" · ");
}

/** The blocks that pass the filters, with their entities and triggers marked. Fills `drawing.anchors`. */
export function drawText(blocks: Block[], filters: Filters, drawing: Drawing): HTMLElement[] {
  const { page, selection } = drawing;
  const marks = marksOf(selection);
  const wanted = (filters.onlyAnnotated || filters.onlyMistakes) && spansOfNote(selection, filters);
  let previous: Block | undefined;
  return blocks.flatMap((block) => {
    const spans = wanted && block.type !== "title" ? excerpts(block, wanted, page) : [block];
    if (spans.length === 0 || filters.hidden.sections.has(block.type)) return [];
    const words = spans.flatMap((span, index) => [index > 0 && "[…] ", ...markedText(span, marks, drawing)]);
    const caption = captionOf(block, previous, page.text);
    previous = block;
    const element = html(
      "div",
      { class: "block", "data-section": block.type, "data-start": block.start },
      caption && html("div", { class: "caption" }, caption),
      html(tagOf(block, page.text), { class: "words" }, ...words),
    );
    // The style sheet guesses from it how tall a block is that has not been laid out.
    element.style.setProperty("--letters", String(spans.reduce((sum, { start, end }) => sum + end - start, 0)));
    return element;
  });
}
