import { typeInWords } from "../../../document/phrasing.js";
import type { PageDocument, PageScore } from "../../page-document.js";
import { tinted } from "../colours.js";
import { button, type Child, html } from "../dom.js";
import { blocksOf } from "./blocks.js";
import { asLabel } from "./labels.js";
import type { Filters } from "./selection.js";

function checkbox(isOn: boolean, onChange: (isOn: boolean) => void): HTMLInputElement {
  const box = html("input", { type: "checkbox", checked: isOn, onchange: () => onChange(box.checked) });
  return box;
}

function tally(items: { type: string; outcome?: string }[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { type, outcome } of items) if (outcome !== "context") counts.set(type, (counts.get(type) ?? 0) + 1);
  return [...counts];
}

interface Choices {
  title: string;
  counts: [string, number][];
  hidden: Set<string>;
  isTinted?: boolean;
}

function choices({ title, counts, hidden, isTinted }: Choices, onChange: () => void): Child {
  const boxes = new Map<string, HTMLInputElement>();
  function show(types: string[], isOn: boolean): void {
    for (const type of types) {
      hidden[isOn ? "delete" : "add"](type);
      boxes.get(type)!.checked = isOn;
    }
    onChange();
  }
  const rows = (isTinted ? counts.toSorted((a, b) => b[1] - a[1]) : counts).map(([type, count]) => {
    const box = checkbox(!hidden.has(type), (isOn) => show([type], isOn));
    boxes.set(type, box);
    const row = html("label", {}, box, html("span", { class: "name" }, typeInWords(type)));
    if (isTinted) tinted(row, type).append(html("span", { class: "count" }, count.toLocaleString("en")));
    return row;
  });
  const every = (name: string, isOn: boolean): Child =>
    rows.length > 2 && button(name, () => show([...boxes.keys()], isOn), { "aria-label": `${title}: ${name}` });
  const legend = html("legend", {}, html("span", {}, title), every("all", true), every("none", false));
  return rows.length > 0 && html("fieldset", {}, legend, ...rows);
}

function scoreSlider(filters: Filters, onChange: () => void): HTMLElement {
  const shown = html("span", { class: "count" }, filters.minScore.toFixed(2));
  const slider: HTMLInputElement = html("input", {
    ...{ type: "range", min: 0, max: 1, step: 0.05, value: filters.minScore },
    oninput: () => (shown.textContent = (filters.minScore = slider.valueAsNumber).toFixed(2)),
    onchange: onChange,
  });
  return html("label", { class: "slider" }, html("span", {}, "Lowest score"), slider, shown);
}

/** The filters for what these documents hold. They change `filters`, and then call `onChange`. */
export function drawFilters(pages: PageDocument[], filters: Filters, hasGold: boolean, onChange: () => void): Child[] {
  const [entities, links] = [pages.flatMap((page) => page.entities), pages.flatMap((page) => page.links)];
  const toggle = (name: "onlyAnnotated" | "onlyMistakes", words: string): HTMLElement => {
    const box = checkbox(filters[name], (isOn) => {
      filters[name] = isOn;
      onChange();
    });
    return html("label", {}, box, words);
  };
  const { hidden } = filters;
  const groups: Choices[] = [
    { title: "Entities", counts: tally(entities), hidden: hidden.entities, isTinted: true },
    { title: "Events", counts: tally(links.filter(({ trigger }) => trigger)), hidden: hidden.links, isTinted: true },
    { title: "Relations", counts: tally(links.filter((link) => !link.trigger)), hidden: hidden.links, isTinted: true },
    { title: "Sections", counts: tally(pages.flatMap(blocksOf)), hidden: hidden.sections },
  ];
  return [
    html(
      "div",
      { class: "general" },
      hasGold && toggle("onlyMistakes", "Only mistakes"),
      toggle("onlyAnnotated", "Only sentences with arrows"),
      [...entities, ...links].some(({ score }) => score !== undefined) && scoreSlider(filters, onChange),
    ),
    ...groups.map((group) => choices(group, onChange)),
  ];
}

export function drawScores(scores: PageScore[]): HTMLElement {
  const row = (name: string, cell: (score: PageScore) => string): HTMLElement =>
    html("tr", {}, html("th", { scope: "row" }, name), ...scores.map((score) => html("td", {}, cell(score))));
  return html(
    "table",
    { class: "scores", "aria-label": "Scores against gold, over all documents" },
    html("tr", {}, html("td"), ...scores.map(({ task }) => html("th", { scope: "col" }, task))),
    row("precision", ({ precision }) => precision.toFixed(1)),
    row("recall", ({ recall }) => recall.toFixed(1)),
    row("F", ({ f }) => f.toFixed(1)),
    row("missed", ({ missed }) => String(missed)),
    row("false alarms", ({ falseAlarms }) => String(falseAlarms)),
  );
}

export function drawKey(hasGold: boolean): HTMLElement {
  const sample = (qualities: Parameters<typeof asLabel>[2], meaning: string): HTMLElement =>
    html("div", {}, asLabel(html("span"), "Regulation", qualities), meaning);
  const entity = (outcome: string): HTMLElement =>
    html("div", {}, tinted(html("span", { class: "entity", "data-outcome": outcome }, "name"), "Protein"), outcome);
  const key = (name: string): HTMLElement => html("kbd", {}, name);
  return html(
    "div",
    { class: "key" },
    sample({ negated: true }, "negated"),
    sample({ speculated: true }, "speculated"),
    ...(hasGold ? [entity("missed"), entity("false alarm")] : []),
    html("p", {}, key("j"), " ", key("k"), " next, previous event"),
    html("p", {}, key("Enter"), " details, ", key("Esc"), " back"),
  );
}
