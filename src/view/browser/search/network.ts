import type { Neighbour, Network } from "../../api.js";
import { amount, asButton, html, svg } from "../dom.js";

export interface NetworkActions {
  centreOn(name: string): void;
  showPair(name: string): void;
}

const [WIDTH, ROW_HEIGHT, NODE_HEIGHT, NODE_WIDTH, CENTRE_WIDTH] = [420, 34, 24, 104, 92];
const LONGEST_NAME = 13;

function node(name: string, x: number, y: number, width: number): SVGElement {
  const letters = [...name];
  const shown = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
  return svg(
    "g",
    { class: "node", transform: `translate(${x} ${y})`, "aria-label": name },
    svg("title", {}, name),
    svg("rect", { x: -width / 2, y: -NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: NODE_HEIGHT / 2 }),
    svg("text", { y: 4 }, shown),
  );
}

/** `side` is -1 on the left and 1 on the right. */
function edge({ name, ties, actsOnCentre, isActedOn }: Neighbour, side: number, y: number): SVGElement {
  const [near, far] = [side * (CENTRE_WIDTH / 2 + 7), side * (WIDTH / 2 - NODE_WIDTH - 9)];
  // Spread along the centre's side, so that the heads stay apart.
  const nearY = y / 5;
  const d = `M${near} ${nearY}C${(near + far) / 2} ${nearY} ${(near + far) / 2} ${y} ${far} ${y}`;
  const head = (x: number, y: number, way: number): SVGElement =>
    svg("path", { class: "head", d: `M${x} ${y - 3.2}l${way * 7} 3.2l${-way * 7} 3.2z` });
  const papers = Math.max(...ties.map((tie) => tie.papers));
  const isContradicted = ties.some(({ affirmed, negated }) => affirmed > 0 && negated > 0);
  const kind = isContradicted ? "disputed" : ties.some(({ affirmed }) => affirmed > 0) ? "" : "unaffirmed";
  const summary = ties.slice(0, 6).map((tie) => `${tie.words} (${amount(tie.papers, "paper")})`);
  return svg(
    "g",
    { class: `edge ${kind}`, "aria-label": `Statements with ${name}` },
    svg("title", {}, summary.join("\n")),
    svg("path", { class: "reach", d }),
    svg("path", { class: "line", d, "stroke-width": Math.min(1.2 + Math.log2(papers) / 1.5, 4) }),
    actsOnCentre && head(near, nearY, -side),
    isActedOn && head(far, y, side),
  );
}

/** Causes to the left and targets to the right, as far as the two columns stay even. */
export function drawNetwork({ centre, neighbours, hasMore }: Network, actions: NetworkActions): HTMLElement[] {
  const title = html("h2", {}, `Around ${centre}`);
  if (neighbours.length === 0) return [title, html("p", { class: "quiet" }, "These statements name nothing else.")];
  const leaning = ({ actsOnCentre, isActedOn }: Neighbour): number => Number(isActedOn) - Number(actsOnCentre);
  const ordered = neighbours.toSorted((a, b) => leaning(a) - leaning(b));
  const rows = Math.ceil(ordered.length / 2);
  const leftCount = ordered.length === 1 && leaning(ordered[0]) > 0 ? 0 : rows;
  const columns = [ordered.slice(0, leftCount), ordered.slice(leftCount)];
  const shapes = columns.flatMap((column, index) =>
    column.flatMap((neighbour, row) => {
      const [side, y] = [index * 2 - 1, (row - (column.length - 1) / 2) * ROW_HEIGHT];
      const x = side * (WIDTH / 2 - NODE_WIDTH / 2 - 2);
      return [
        asButton(edge(neighbour, side, y), () => actions.showPair(neighbour.name)),
        asButton(node(neighbour.name, x, y, NODE_WIDTH), () => actions.centreOn(neighbour.name)),
      ];
    }),
  );
  const hub = node(centre, 0, 0, CENTRE_WIDTH);
  hub.classList.add("centre");
  const hubHeight = Math.max(NODE_HEIGHT, (rows * ROW_HEIGHT) / 5 + 10);
  hub.querySelector("rect")!.setAttribute("y", String(-hubHeight / 2));
  hub.querySelector("rect")!.setAttribute("height", String(hubHeight));
  const viewBox = `${-WIDTH / 2} ${(-rows * ROW_HEIGHT) / 2} ${WIDTH} ${rows * ROW_HEIGHT}`;
  const key =
    "Arrows lead from a cause, whether it raises or lowers. Thicker: more papers. Dashed: never affirmed. " +
    `Red: contradicted. Choose a line for its statements, or a name to move there.${hasMore ? " Only the strongest are drawn." : ""}`;
  return [
    title,
    html("div", {}, svg("svg", { viewBox, role: "group", "aria-label": "Network" }, ...shapes, hub)),
    html("p", { class: "quiet" }, key),
  ];
}
