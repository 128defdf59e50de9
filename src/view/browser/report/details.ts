import type { PageDocument, PageEntity, PageLink } from "../../page-document.js";
import { button, type Child, html, separated } from "../dom.js";
import { identifierLink } from "../links.js";
import { outcomeBadge } from "./labels.js";

function facts(rows: [string, ...Child[]][]): HTMLElement {
  const filled = rows.filter(([, ...value]) => value.some(Boolean));
  return html("dl", {}, ...filled.flatMap(([name, ...value]) => [html("dt", {}, name), html("dd", {}, ...value)]));
}

function identifiers({ norms = [], species }: PageEntity): Child[] {
  const taxon = species && /^\d/.test(species) && `ncbitaxon:${species}`;
  return separated([...new Set(taxon ? [...norms, taxon] : norms)].map(identifierLink), ", ");
}

/** The events around an annotation, without which it may say the opposite of the sentence. */
function partOf(id: string, { links }: PageDocument): [string, ...Child[]] {
  const outer = links.filter(({ args }) => args.some(({ ref }) => ref === id));
  return ["Part of", ...outer.map((link) => html("div", {}, link.words, " ", outcomeBadge(link)))];
}

export function entityDetails(entity: PageEntity, page: PageDocument): HTMLElement {
  const { id, text, type, score } = entity;
  return html(
    "section",
    {},
    html("h2", {}, text, " ", outcomeBadge(entity)),
    facts([["Type", type], ["Identifiers", ...identifiers(entity)], ["Score", score?.toFixed(2)], partOf(id, page)]),
  );
}

export function linkDetails(link: PageLink, page: PageDocument): HTMLElement {
  const args = link.args.map(({ role, ref }): [string, ...Child[]] => {
    const entity = page.entities.find(({ id }) => id === ref);
    if (entity) return [role, entity.text, " ", ...identifiers(entity)];
    return [role, page.links.find(({ id }) => id === ref)?.words];
  });
  return html(
    "section",
    {},
    html("h2", {}, link.words, " ", outcomeBadge(link)),
    facts([...args, ...Object.entries(link.properties), ["Score", link.score?.toFixed(2)], partOf(link.id, page)]),
  );
}

/** The card that tells of the chosen annotation. */
export class Details {
  readonly element = html("aside", { class: "details", "aria-label": "Details", tabindex: -1, hidden: true });
  #chosen?: HTMLElement;

  /** `takesFocus` puts the card's links next for the Tab key; closing it gives the focus back. */
  show(sections: HTMLElement[], chosen: HTMLElement, takesFocus: boolean): void {
    this.#chosen?.classList.remove("chosen");
    (this.#chosen = chosen).classList.add("chosen");
    this.element.replaceChildren(
      button("×", () => this.close(), { class: "close", "aria-label": "Close" }),
      ...sections,
    );
    this.element.hidden = false;
    (takesFocus ? this.element : chosen).focus({ preventScroll: true });
  }

  close(): void {
    if (this.element.contains(document.activeElement)) this.#chosen?.focus();
    this.#chosen?.classList.remove("chosen");
    this.element.hidden = true;
  }

  get chosen(): HTMLElement | undefined {
    return this.#chosen;
  }
}
