import { typeInWords } from "../../../document/phrasing.js";
import type { Judged, PageLink } from "../../page-document.js";
import { tinted } from "../colours.js";
import { type Child, html } from "../dom.js";

type Qualities = Partial<Pick<PageLink, "negated" | "speculated">> & Judged;

export function outcomeBadge({ outcome, fault }: Judged): Child {
  const words = outcome === "context" ? "gold" : [outcome, fault?.toLowerCase()].filter(Boolean).join(": ");
  return outcome && html("span", { class: "badge", "data-outcome": outcome }, words);
}

/** Fills an element with an event's type, and says in words and in style what qualifies it. */
export function asLabel(element: HTMLElement, type: string, qualities: Qualities, count = 1): HTMLElement {
  const { negated = false, speculated = false, outcome } = qualities;
  const parts = [
    speculated && html("span", { class: "badge maybe" }, "maybe"),
    negated && html("span", { class: "badge not" }, "not"),
    html("span", { class: "type" }, typeInWords(type) + (count > 1 ? ` ×${count}` : "")),
    outcomeBadge(qualities),
  ];
  element.append(...parts.flatMap((part) => part || []));
  element.classList.add("label");
  element.classList.toggle("speculated", speculated);
  if (outcome) element.dataset.outcome = outcome;
  return tinted(element, type);
}
