import { escapeUTF8 } from "entities";
import type { DistanceBin } from "./distance.js";
import { svgFile } from "./svg.js";

export interface DistanceSeries {
  name: string;
  bins: DistanceBin[];
}

const PANELS = [
  { title: "Precision", figure: "precision", isDefined: (bin: DistanceBin) => bin.answer > 0 },
  { title: "Recall", figure: "recall", isDefined: (bin: DistanceBin) => bin.gold > 0 },
  { title: "F", figure: "f", isDefined: (bin: DistanceBin) => bin.gold + bin.answer > 0 },
] as const;

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const PLOT = { width: 342, height: 220 };
const MARGIN = { left: 40, right: 14, top: 30, bottom: 64 };
const PANEL_WIDTH = MARGIN.left + PLOT.width + MARGIN.right;
const PANEL_HEIGHT = MARGIN.top + PLOT.height + MARGIN.bottom;
const LEGEND_LINE = 18;

/** An SVG of precision, recall and F by token distance, with one line for each system. */
export function distanceChart(series: DistanceSeries[]): string {
  const width = PANELS.length * PANEL_WIDTH;
  const height = PANEL_HEIGHT + series.length * LEGEND_LINE + 6;
  return svgFile("Scores by token distance", width, height, [
    ...PANELS.flatMap((panel, index) => [
      `<g transform="translate(${index * PANEL_WIDTH + MARGIN.left} ${MARGIN.top})">`,
      ...axes(panel.title, series[0].bins),
      ...series.flatMap(({ bins }, system) => line(bins, panel, colourOf(system))),
      "</g>",
    ]),
    ...series.flatMap(({ name }, system) => legendEntry(name, system)),
  ]);
}

function axes(title: string, bins: DistanceBin[]): string[] {
  return [
    label(PLOT.width / 2, -12, `${title} (%)`, 'text-anchor="middle" font-size="13" font-weight="bold"'),
    ...[0, 20, 40, 60, 80, 100].flatMap((percent) => [
      `<path d="M0 ${yOf(percent)}h${PLOT.width}" stroke="#ddd"/>`,
      label(-6, yOf(percent) + 4, `${percent}`, 'text-anchor="end"'),
    ]),
    ...bins.flatMap(({ tokens, gold }, index) => [
      label(xOf(index, bins), PLOT.height + 16, tokens, 'text-anchor="middle" font-size="10"'),
      label(xOf(index, bins), PLOT.height + 29, `(${gold})`, 'text-anchor="middle" font-size="9" fill="#666"'),
    ]),
    label(PLOT.width / 2, PLOT.height + 47, "Distance in tokens (gold items)", 'text-anchor="middle"'),
  ];
}

/** A bin with nothing to score gets no point: its 0 would read as a failure. */
function line(bins: DistanceBin[], { figure, isDefined }: (typeof PANELS)[number], colour: string): string[] {
  const points = bins.flatMap((bin, index) => (isDefined(bin) ? [[xOf(index, bins), yOf(bin[figure])]] : []));
  return [
    `<polyline points="${points.join(" ")}" fill="none" stroke="${colour}" stroke-width="2"/>`,
    ...points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="3" fill="${colour}"/>`),
  ];
}

function legendEntry(name: string, system: number): string[] {
  const y = PANEL_HEIGHT + system * LEGEND_LINE + 6;
  return [
    `<path d="M${MARGIN.left} ${y}h24" stroke="${colourOf(system)}" stroke-width="3"/>`,
    label(MARGIN.left + 30, y + 4, name, 'text-anchor="start"'),
  ];
}

function label(x: number, y: number, text: string, attributes: string): string {
  // XML has no way to write most control characters.
  return `<text x="${x}" y="${y}" ${attributes}>${escapeUTF8(text.replace(/\p{Cc}/gu, " "))}</text>`;
}

function colourOf(system: number): string {
  return COLOURS[system % COLOURS.length];
}

function xOf(index: number, bins: DistanceBin[]): number {
  return Math.round(((index + 0.5) * PLOT.width) / bins.length);
}

function yOf(percent: number): number {
  return Math.round((100 - percent) * PLOT.height) / 100;
}
