import type { MergedStatement } from "../../store/results.js";
import type { About, Network } from "../api.js";
import { amount, button, html, onKeys } from "./dom.js";
import { addressOf, ask } from "./search/ask.js";
import { type CardActions, drawCard, showVerdict } from "./search/card.js";
import { SearchForm } from "./search/form.js";
import { markTools } from "./search/mark-tools.js";
import { Marks, type Verdict } from "./search/marks.js";
import { drawNetwork } from "./search/network.js";

const STATEMENTS_AT_ONCE = 25;
const FIRST_SENTENCES = 3;
const MORE_SENTENCES = 50;

const problem = html("p", { class: "notice", role: "alert", hidden: true });
document.body.append(problem);
function complain(error: Error): void {
  problem.textContent = error.message;
  problem.hidden = false;
}

const about = await ask<About>("/about").catch((error: Error) => {
  complain(error);
  throw error;
});
const marks = new Marks(about);
const form = new SearchForm(about.types, go);
const tools = markTools(marks, attempt);
const status = html("p", { role: "status" });
const exportLink = html("a", { download: "statements.csv", class: "export" }, "Export these as CSV");
const cards = html("div", { class: "cards" });
const more = button("More statements", () => attempt(showMore), { hidden: true });
const network = html("aside", { class: "network", "aria-label": "Network", hidden: true });

/** Replaced by each search, so that a late answer to an earlier one can tell. */
let query = new URLSearchParams();

function showMarks(): void {
  const all = marks.all();
  tools.showCount(all.size);
  for (const card of cards.querySelectorAll<HTMLElement>(".card")) {
    showVerdict(card, all.get(card.dataset.statement!)?.verdict);
  }
}

function attempt(step: () => void | Promise<void>): void {
  problem.hidden = true;
  Promise.resolve().then(step).then(showMarks).catch(complain);
}

const actions: CardActions = {
  mark: (statement, verdict) => attempt(() => marks.toggle(statement, verdict)),
  extend: (statement, done) =>
    attempt(async () => {
      const wanted = { id: statement.id, evidence: statement.evidence.length + MORE_SENTENCES };
      const [found] = await ask<MergedStatement[]>("/statements", query, wanted);
      if (!found) throw new Error("This statement has left the store.");
      Object.assign(statement, found);
      done();
    }),
};

async function showMore(): Promise<void> {
  const [asked, offset] = [query, cards.childElementCount];
  const wanted = { offset, limit: STATEMENTS_AT_ONCE + 1, evidence: FIRST_SENTENCES };
  const found = await ask<MergedStatement[]>("/statements", asked, wanted);
  if (asked !== query || offset !== cards.childElementCount) return;
  const added = found.slice(0, STATEMENTS_AT_ONCE).map((statement) => drawCard(statement, actions));
  cards.append(...added);
  if (offset > 0) added.at(0)?.focus();
  const shown = cards.childElementCount;
  more.hidden = found.length <= STATEMENTS_AT_ONCE;
  status.textContent =
    shown === 0 ? "No statement matches." : (more.hidden ? "" : "The first ") + amount(shown, "statement");
  exportLink.hidden = shown === 0;
  exportLink.href = addressOf("/table", asked, { limit: shown, evidence: "all" });
}

function goWith(...entities: string[]): void {
  const kept = [...query].filter(([name]) => name !== "entity" && (name !== "role" || entities.length > 1));
  go(new URLSearchParams([...entities.map((name) => ["entity", name]), ...kept]));
  // The network is drawn anew, and the focus would be lost with it.
  cards.parentElement!.focus({ preventScroll: true });
}

async function showNetwork(): Promise<void> {
  const [asked, centre] = [query, query.get("entity")];
  if (!centre || cards.childElementCount === 0) return;
  // The whole neighbourhood stays in view while one pair is read.
  const found = await ask<Network>("/network", asked, { entity: centre });
  if (asked !== query) return;
  network.replaceChildren(...drawNetwork(found, { centreOn: goWith, showPair: (name) => goWith(centre, name) }));
  network.hidden = false;
}

function followAddress(): void {
  query = new URLSearchParams(location.search);
  form.show(query);
  document.title = [...query.getAll("entity"), about.name].join(" · ");
  cards.replaceChildren();
  status.textContent = "Searching…";
  more.hidden = exportLink.hidden = network.hidden = true;
  attempt(async () => {
    await showMore().catch((error: Error) => {
      status.textContent = "";
      throw error;
    });
    showMarks();
    await showNetwork();
  });
}

function go(wanted: URLSearchParams): void {
  if (String(wanted) !== String(query)) history.pushState(null, "", `?${wanted}`);
  followAddress();
}

const focusedCard = (): HTMLElement | undefined => document.activeElement?.closest<HTMLElement>(".card") ?? undefined;

function step(way: "nextElementSibling" | "previousElementSibling"): void {
  const card = (focusedCard() ? focusedCard()![way] : cards.firstElementChild) as HTMLElement | null;
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

function markFocused(verdict: Verdict): void {
  focusedCard()?.querySelector<HTMLElement>(`button[value=${verdict}]`)?.click();
}

const key = (name: string): HTMLElement => html("kbd", {}, name);
const size = `${about.name} · ${amount(about.documents, "document")} · ${amount(about.statements, "statement")}`;
const keys = [key("/"), " search  ", key("j"), " ", key("k"), " move  ", key("r"), " right  ", key("w"), " wrong"];
document.body.prepend(
  html(
    "header",
    {},
    html("div", { class: "top" }, html("h1", {}, "litmill"), html("p", { class: "quiet" }, size), tools.element),
    form.element,
  ),
);
document.body.append(
  html(
    "div",
    { class: "columns" },
    html(
      "main",
      { tabindex: -1 },
      html("div", { class: "summary" }, status, html("p", { class: "keys quiet" }, ...keys), exportLink),
      cards,
      more,
    ),
    network,
  ),
);
addEventListener("popstate", followAddress);
addEventListener("storage", () => attempt(showMarks));
onKeys({
  "/": () => form.firstField.select(),
  j: () => step("nextElementSibling"),
  k: () => step("previousElementSibling"),
  r: () => markFocused("right"),
  w: () => markFocused("wrong"),
});
tools.showCount(0);
followAddress();
