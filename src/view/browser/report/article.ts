import type { PageDocument } from "../../page-document.js";
import { html, separated } from "../dom.js";
import { paperLinks } from "../links.js";
import type { Figure } from "./arrows.js";
import { blocksOf } from "./blocks.js";
import { type Details, entityDetails, linkDetails } from "./details.js";
import { asLabel } from "./labels.js";
import { type Bundle, type Filters, type Selection, selectAnnotations } from "./selection.js";
import { type Anchors, drawText } from "./text.js";

export interface Article {
  element: HTMLElement;
  figures: Figure[];
  anchors: Anchors;
}

function header(page: PageDocument): HTMLElement {
  const { id, title, journal, date, retracted, note, sections } = page;
  const ownId = ![page.pmid, page.pmcid].includes(id) && id;
  return html(
    "header",
    {},
    html("p", { class: "source" }, ...separated([ownId, journal, date, ...paperLinks(page)], " · ")),
    retracted && html("p", { class: "notice" }, "This paper has been retracted."),
    note && html("p", { class: "notice" }, note),
    title && !sections.some(({ type }) => type === "title") && html("h2", {}, title),
  );
}

function labelOf({ links, isFaded }: Bundle, page: PageDocument, details: Details): HTMLElement {
  const words = links.map(({ words, outcome }) => (outcome ? `${words} (${outcome})` : words));
  const element = html("button", { type: "button", title: words.join("\n"), "aria-label": words.join("; ") });
  asLabel(element, links[0].type, links[0], links.length).classList.toggle("faded", isFaded);
  element.addEventListener("click", ({ isTrusted }) => {
    const sections = links.map((link) => linkDetails(link, page));
    // Stepping through the events clicks from the script, and keeps the focus in the text.
    details.show(sections, element, isTrusted);
  });
  return element;
}

/** Puts each label in the block of its trigger, in the order of the text, which the Tab key follows. */
function addFigures(selection: Selection, anchors: Anchors, makeLabel: (bundle: Bundle) => HTMLElement): Figure[] {
  const { entities, bundles } = selection;
  const byId = new Map<string, Figure["targets"][number]["target"]>(entities.map((entity) => [entity.id, entity]));
  for (const bundle of bundles) for (const { id } of bundle.links) byId.set(id, bundle);
  const homes = new Map<HTMLElement, HTMLElement[]>(Array.from(anchors.values(), (word) => [word, []]));

  const figures = bundles.flatMap((bundle) => {
    const targets = bundle.links
      .flatMap(({ args }) => args.map(({ role, ref }) => ({ role, target: byId.get(ref)! })))
      .filter((a, index, all) => index === all.findIndex((b) => a.target === b.target && a.role === b.role));
    const home = anchors.get(bundle.links[0].trigger ? bundle : targets[0]?.target);
    if (!home) return [];
    const label = makeLabel(bundle);
    homes.get(home)!.push(label);
    return { bundle, label, targets };
  });
  for (const [word, labels] of homes) word.closest(".block")!.append(...labels);
  return figures;
}

/** A document under the filters. Its arrows can be drawn once it is in the page. */
export function drawArticle(page: PageDocument, filters: Filters, details: Details): Article {
  const selection = selectAnnotations(page, filters);
  const anchors: Anchors = new Map();
  const blocks = drawText(blocksOf(page), filters, {
    ...{ page, selection, anchors },
    onEntities(entities, element) {
      const sections = entities.map((entity) => entityDetails(entity, page));
      details.show(sections, element, true);
    },
  });
  const claims = page.claims.map((claim) => html("li", {}, claim));
  const element = html(
    "article",
    {},
    header(page),
    ...blocks,
    blocks.length === 0 && html("p", { class: "quiet" }, page.text.trim() ? "The filters leave nothing." : "No text."),
    claims.length > 0 && html("div", {}, html("h3", {}, "Relations of the whole document"), html("ul", {}, ...claims)),
  );
  return { element, anchors, figures: addFigures(selection, anchors, (bundle) => labelOf(bundle, page, details)) };
}
