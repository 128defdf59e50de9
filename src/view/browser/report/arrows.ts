import { isUndirected } from "../../../document/phrasing.js";
import { baseRole } from "../../../document/record.js";
import type { PageEntity } from "../../page-document.js";
import { tinted } from "../colours.js";
import { svg } from "../dom.js";
import { type Arrow, placeEvent, roleWidth, type Row, type Run, type Spot } from "./lanes.js";
import type { Bundle } from "./selection.js";

type Target = PageEntity | Bundle;

/** An event's label, which lies in a block already, and what it points at. */
export interface Figure {
  bundle: Bundle;
  label: HTMLElement;
  targets: { role: string; target: Target }[];
}

interface Line extends Row {
  block: HTMLElement;
  /** A word of the row, which makes room above it. */
  word: HTMLElement;
  top: number;
}

const LANE_HEIGHT = 33;
const LABEL_HEIGHT = 18;
const CORNER = 5;
const ARROW_SPACING = 7;

const lineOf = ({ row }: { row: Row }): Line => row as Line;
const levelOf = (place: Spot | Run): number => lineOf(place).top - 25 - place.lane * LANE_HEIGHT;
const topOf = (spot: Spot): number => (spot.lane < 0 ? lineOf(spot).top : levelOf(spot) - LABEL_HEIGHT / 2);

/** A word's first box, in its block's coordinates. */
function boxOf(word: HTMLElement, block: HTMLElement): DOMRect {
  const [box, origin] = [word.getClientRects()[0] ?? word.getBoundingClientRect(), block.getBoundingClientRect()];
  return new DOMRect(box.x - origin.x, box.y - origin.y, box.width, box.height);
}

/** Reads where the browser has wrapped the text. `anchors` is in the order of the text. */
function measureWords(anchors: Map<Target, HTMLElement>, wanted: Set<Target>): Map<Target, Spot> {
  const spots = new Map<Target, Spot>();
  let row: Line | undefined;
  for (const [target, word] of anchors) {
    if (!wanted.has(target)) continue;
    const block = word.closest<HTMLElement>(".block")!;
    const { x, top, width, height } = boxOf(word, block);
    if (row?.block !== block || top > row.top + height / 2) {
      row = { order: spots.size, width: block.clientWidth, lanes: [], block, word, top };
    }
    spots.set(target, { row, lane: -1, x: x + width / 2, width });
  }
  return spots;
}

/** A relation has no trigger, and stands between its first two arguments. */
function between([first, second]: Arrow[]): Spot {
  return first.target.row === second?.target.row ? { ...first.target, x: (first.x + second.x) / 2 } : first.target;
}

function arrowShapes({ role, target, x }: Arrow, run: Run): SVGElement[] {
  const [level, tip] = [levelOf(run), topOf(target) - 1];
  // Only the two ends of a run turn a corner; other arrows branch off it.
  const turn = run.from === run.to ? 0 : x === run.from ? CORNER : x === run.to ? -CORNER : 0;
  // Close arrows of one role share its name.
  const isNamedNext = run.arrows.some((next) => next.role === role && next.x > x && next.x < x + roleWidth(role));
  return [
    svg("path", { class: "line", d: `M${x + turn} ${level}Q${x} ${level} ${x} ${level + CORNER}V${tip - 4}` }),
    svg("path", { class: "head", d: `M${x} ${tip}l-3.2 -6h6.4z` }),
    svg("text", { x: x + 5, y: level + 19 }, !isNamedNext && role),
  ];
}

function runShapes(run: Run, letter: string): SVGElement[] {
  const level = levelOf(run);
  const inset = (end: number): number => (run.arrows.some(({ x }) => x === end) ? CORNER : 0);
  const [from, to] = [run.from + inset(run.from), run.to - inset(run.to)];
  const joints = [run.comesIn && -8, run.goesOut && run.row.width + 8].filter((x) => x !== false);
  return [
    ...(from < to ? [svg("path", { class: "line", d: `M${from} ${level}H${to}` })] : []),
    ...run.arrows.flatMap((arrow) => arrowShapes(arrow, run)),
    ...joints.flatMap((x) => [
      svg("circle", { class: "joint", cx: x, cy: level, r: 7 }),
      svg("text", { x, y: level + 3.3, "text-anchor": "middle" }, letter),
    ]),
  ];
}

interface Placed extends ReturnType<typeof placeEvent> {
  figure: Figure;
  trigger?: Spot;
}

function place(figures: Figure[], words: Map<Target, Spot>): Placed[] {
  const incoming = new Map<Target, { count: number; drawn: number }>();
  for (const { target } of figures.flatMap(({ targets }) => targets)) {
    incoming.set(target, { count: (incoming.get(target)?.count ?? 0) + 1, drawn: 0 });
  }
  const labels = new Map<Target, Spot>();
  return figures.flatMap((figure) => {
    const [{ type, trigger: hasTrigger }] = figure.bundle.links;
    const arrows = figure.targets.flatMap(({ role, target }): Arrow[] => {
      const spot = ("links" in target ? labels : words).get(target);
      if (!spot) return [];
      const tally = incoming.get(target)!;
      // Later arrows come from higher up, and pass to the left of the earlier ones' roles.
      const shift = ((tally.count - 1) / 2 - tally.drawn++) * Math.min(ARROW_SPACING, spot.width / tally.count);
      const name = hasTrigger ? baseRole(role) : isUndirected(type) && /^Arg\d$/.test(role) ? "" : role;
      return [{ role: name, target: spot, x: spot.x + shift }];
    });
    const trigger = words.get(figure.bundle);
    if (!trigger && arrows.length === 0) return [];
    const placed = placeEvent(trigger ?? between(arrows), figure.label.offsetWidth, arrows);
    labels.set(figure.bundle, placed.label);
    return { ...placed, figure, trigger };
  });
}

function paint({ figure, label, runs, trigger }: Placed, letter: string, canvasOf: (line: Line) => SVGElement): void {
  const [{ type, negated, speculated, outcome }] = figure.bundle.links;
  figure.label.style.translate = `${label.x - label.width / 2}px ${topOf(label)}px`;
  const groups = runs.map((run) => {
    const group = tinted(svg("g", { "data-outcome": outcome }, ...runShapes(run, letter)), type);
    for (const [name, holds] of Object.entries({ negated, speculated, faded: figure.bundle.isFaded })) {
      group.classList.toggle(name, holds);
    }
    if (run.row === trigger?.row) {
      group.prepend(svg("path", { class: "stem", d: `M${trigger.x} ${levelOf(label)}V${topOf(trigger)}` }));
    }
    return canvasOf(lineOf(run)).appendChild(group);
  });
  const light = (isOn: boolean) => (): void => groups.forEach((group) => group.classList.toggle("lit", isOn));
  figure.label.onmouseenter = figure.label.onfocus = light(true);
  figure.label.onmouseleave = figure.label.onblur = light(false);
}

/**
 * Draws the figures over text that the browser has wrapped, and may be called again when that changes.
 * All reading comes before all writing, twice, so it costs two layouts.
 */
export function drawArrows(blocks: HTMLElement[], figures: Figure[], anchors: Map<Target, HTMLElement>): void {
  for (const block of blocks) {
    block.querySelector(".arrows")?.remove();
    for (const word of block.querySelectorAll<HTMLElement>(".words > span")) word.style.removeProperty("--lift");
  }
  const wanted = figures.flatMap(({ bundle, targets }) => [bundle, ...targets.map(({ target }) => target)]);
  const placed = place(figures, measureWords(anchors, new Set(wanted)));

  const lines = new Set(placed.flatMap(({ runs }) => runs.map(lineOf)));
  for (const { word, lanes } of lines) word.style.setProperty("--lift", `${lanes.length * LANE_HEIGHT + 4}px`);
  for (const line of lines) line.top = boxOf(line.word, line.block).top;

  const canvases = new Map<HTMLElement, SVGElement>();
  function canvasOf({ block }: Line): SVGElement {
    if (!canvases.has(block)) canvases.set(block, svg("svg", { class: "arrows", "aria-hidden": "true" }));
    return canvases.get(block)!;
  }
  let wrapped = 0;
  for (const item of placed) {
    paint(item, item.runs.length > 1 ? String.fromCharCode(97 + (wrapped++ % 26)) : "", canvasOf);
  }
  for (const [block, canvas] of canvases) block.prepend(canvas);
}
