import type { PageDocument, PageScore } from "../page-document.js";
import { button, html, onKeys } from "./dom.js";
import { type Article, drawArticle } from "./report/article.js";
import { drawFilters, drawKey, drawScores } from "./report/controls.js";
import { Details } from "./report/details.js";
import { Scenes } from "./report/scenes.js";
import type { Filters } from "./report/selection.js";

/** A sheet holds about one full paper, or forty abstracts. */
const SHEET_JSON_CHARACTERS = 200_000;

const sources = [...document.querySelectorAll<HTMLScriptElement>("script[data-document]")];
const scores = JSON.parse(document.getElementById("scores")?.textContent ?? "[]") as PageScore[];
const filters: Filters = {
  hidden: { entities: new Set(), links: new Set(), sections: new Set() },
  minScore: 0,
  onlyAnnotated: false,
  onlyMistakes: false,
};
const details = new Details();
const scenes = new Scenes();
const main = html("main", { id: "text", tabindex: -1 });
const controls = html("div", { class: "filters" });
const chooser = html("select", { "aria-label": "Document", onchange: () => goTo(chooser.selectedIndex) });

/** The number of each sheet's first document, and at the end the number of documents. */
const sheetStarts = [0];
let sheet = -1;
let pages: PageDocument[] = [];
let articles: Article[] = [];

function pager(): HTMLElement {
  const [first, next] = [sheetStarts[sheet], sheetStarts[sheet + 1]];
  const turn = (label: string, to?: number): HTMLElement =>
    button(
      label,
      () => {
        goTo(to!);
        main.focus({ preventScroll: true });
      },
      { disabled: to === undefined || to === sources.length },
    );
  const place = `${first + 1 === next ? `Document ${next}` : `Documents ${first + 1}–${next}`} of ${sources.length}`;
  return html("nav", { class: "pager" }, turn("Previous", sheetStarts[sheet - 1]), place, turn("Next", next));
}

function draw(): void {
  details.close();
  articles = pages.map((page) => drawArticle(page, filters, details));
  main.replaceChildren(...articles.map(({ element }) => element), ...(sheetStarts.length > 2 ? [pager()] : []));
  const figures = articles.flatMap((article) => article.figures);
  scenes.set(main, figures, new Map(articles.flatMap(({ anchors }) => [...anchors])));
}

const blocksIn = (element: HTMLElement): HTMLElement[] => [...element.querySelectorAll<HTMLElement>(".block")];

/** Keeps the reader's place, or goes on to what the filters leave after it. */
function applyFilters(): void {
  const top = blocksIn(main).find((block) => block.getBoundingClientRect().bottom > 0);
  const [index, wasScrolled] = [articles.findIndex(({ element }) => element.contains(top ?? null)), scrollY > 0];
  draw();
  const { element } = articles[Math.max(0, index)];
  const place = blocksIn(element).find(({ dataset }) => Number(dataset.start) >= Number(top?.dataset.start));
  if (wasScrolled && getComputedStyle(side).position === "sticky") (place ?? element).scrollIntoView();
  scenes.drawScreenFrom(place ?? main);
}

function goTo(index: number): void {
  const wanted = sheetStarts.findLastIndex((start) => start <= index);
  if (wanted !== sheet) {
    sheet = wanted;
    pages = sources
      .slice(sheetStarts[sheet], sheetStarts[sheet + 1])
      .map(({ text }) => JSON.parse(text) as PageDocument);
    controls.replaceChildren(html("div", {}, ...drawFilters(pages, filters, scores.length > 0, applyFilters)));
    draw();
  }
  chooser.selectedIndex = index;
  const { element } = articles[index - sheetStarts[sheet]];
  if (index > 0) element.scrollIntoView();
  else scrollTo(0, 0);
  scenes.drawScreenFrom(blocksIn(element)[0]);
}

function choose(label?: HTMLElement): void {
  if (!label) return;
  scenes.drawAround(label);
  label.scrollIntoView({ block: "center" });
  label.click();
}

function step(direction: 1 | -1): void {
  const labels = [...main.querySelectorAll<HTMLElement>(".label")];
  const isNotPassed = (label: HTMLElement): boolean => label.parentElement!.getBoundingClientRect().bottom > 0;
  const at = labels.findIndex((label) => label === details.chosen);
  choose(at < 0 ? labels.find(isNotPassed) : labels[at + direction]);
}

/** `#E7` chooses that event of the first document. */
function followAddress(): void {
  const isNamed = ({ id }: { id: string }): boolean => `#${encodeURIComponent(id)}` === location.hash;
  choose(articles[0].figures.find(({ bundle }) => bundle.links.some(isNamed))?.label);
}

let filled = 0;
for (const [index, { text, dataset }] of sources.entries()) {
  chooser.append(html("option", {}, dataset.document!.slice(0, 100)));
  if ((filled += text.length) < SHEET_JSON_CHARACTERS && index < sources.length - 1) continue;
  sheetStarts.push(index + 1);
  filled = 0;
}

const side = html(
  "aside",
  { class: "side", "aria-label": "Filters" },
  html("h1", {}, "litmill"),
  button("Skip to the text", () => main.focus(), { class: "skip" }),
  sources.length > 1 && chooser,
  scores.length > 0 && drawScores(scores),
  controls,
  drawKey(scores.length > 0),
);
document.body.append(side, main, details.element);

if (sources.length === 0) main.append(html("p", { class: "quiet" }, "This report holds no documents."));
else {
  document.title = sources.length === 1 ? sources[0].dataset.document! : `${sources.length} documents · litmill`;
  goTo(0);
  followAddress();
  let width = main.clientWidth;
  new ResizeObserver(() => {
    if (main.clientWidth !== width) scenes.redraw();
    width = main.clientWidth;
  }).observe(main);
  onKeys({ j: () => step(1), k: () => step(-1), Escape: () => details.close() });
}
