import type { Evidence, MergedStatement } from "../../../store/results.js";
import { STANCES } from "../../../store/results.js";
import { tinted } from "../colours.js";
import { amount, button, type Child, html, separated } from "../dom.js";
import { identifierLink, paperLinks } from "../links.js";
import { type Verdict, VERDICTS } from "./marks.js";

export interface CardActions {
  mark(statement: MergedStatement, verdict: Verdict): void;
  /** Puts more of its sentences into `statement.evidence`, and then calls `done`. */
  extend(statement: MergedStatement, done: () => void): void;
}

function highlighted({ sentence, spans }: Evidence): Child[] {
  if (sentence === undefined) return [html("span", { class: "quiet" }, "Said of the whole document.")];
  const parts: Child[] = [];
  let at = 0;
  for (const { start, end, type, isTrigger } of spans) {
    if (end <= at) continue;
    const words = html("span", { class: isTrigger ? "trigger" : "entity" }, sentence.slice(Math.max(at, start), end));
    parts.push(sentence.slice(at, start), tinted(words, type));
    at = end;
  }
  return [...parts, sentence.slice(at)];
}

function evidenceItem(evidence: Evidence): HTMLElement {
  const { stance, document, annotation, title, date, section, score, retracted, properties, attributes } = evidence;
  const href = `/paper?${new URLSearchParams({ id: document })}#${encodeURIComponent(annotation)}`;
  const source = [
    retracted && html("strong", { class: "negated" }, "retracted"),
    html("a", { href, target: "_blank", class: "paper", title }, title ?? document),
    date?.slice(0, 4),
    ...paperLinks(evidence),
    section,
    ...Object.entries(properties ?? {}).map(([name, value]) => `${name}: ${value}`),
    ...(attributes ?? []).map(({ role, name }) => `${role}: ${name}`),
    score !== undefined && `score ${score.toFixed(2)}`,
  ];
  return html(
    "li",
    {},
    html("span", { class: `stance ${stance}` }, stance),
    html("p", { class: "sentence" }, ...highlighted(evidence)),
    html("p", { class: "source" }, ...separated(source, " · ")),
  );
}

function counts(statement: MergedStatement): HTMLElement {
  const { papers, otherPapers, affirmed, negated, participants } = statement;
  const identified = participants.filter(({ ids }) => ids.length > 0);
  const parts = [
    amount(papers, "paper") + (otherPapers > 0 ? ` (and ${otherPapers.toLocaleString("en")} outside the filters)` : ""),
    ...STANCES.map(
      (stance) => statement[stance] > 0 && html("strong", { class: stance }, `${statement[stance]} ${stance}`),
    ),
    ...identified.map(({ name, ids }) => html("span", {}, `${name} `, ...separated(ids.map(identifierLink), ", "))),
  ];
  const warning = affirmed > 0 && negated > 0 && html("span", { class: "contradicted" }, "contradicted");
  return html("p", { class: "counts" }, warning, ...separated(parts, " · "));
}

export function showVerdict(card: HTMLElement, verdict?: Verdict): void {
  card.dataset.verdict = verdict ?? "";
  for (const mark of card.querySelectorAll<HTMLButtonElement>(".verdicts button")) {
    mark.setAttribute("aria-pressed", String(mark.value === verdict));
  }
}

export function drawCard(statement: MergedStatement, actions: CardActions): HTMLElement {
  const list = html("ul");
  const more = button("", () => actions.extend(statement, showEvidence), { class: "more" });
  function showEvidence(): void {
    const unseen = STANCES.reduce((sum, stance) => sum + statement[stance], 0) - statement.evidence.length;
    list.replaceChildren(...statement.evidence.map(evidenceItem));
    more.textContent = amount(unseen, "more sentence");
    if (unseen <= 0 && document.activeElement === more) more.closest("article")!.focus();
    more.hidden = unseen <= 0;
  }
  showEvidence();
  const marks = VERDICTS.map((value) => button(value, () => actions.mark(statement, value), { value }));
  return html(
    "article",
    { class: "card", tabindex: 0, "data-statement": statement.id, "aria-label": statement.words },
    html("div", { class: "verdicts", role: "group", "aria-label": "Mark this statement" }, ...marks),
    html("h2", {}, statement.words),
    counts(statement),
    list,
    more,
  );
}
