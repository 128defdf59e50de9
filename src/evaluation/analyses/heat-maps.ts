import { escapeUTF8 } from "entities";
import type { AttentionMaps } from "../../model/attention-maps.js";
import { svgFile } from "./svg.js";

const CELL = 13;
/** Room for a word beside and above the grid. */
const LABEL = 100;
const LONGEST_LABEL = 16;
const TITLE = 24;
const GAP = 20;

/** An SVG with a grid for each attention layer: a row's word attends to a column's. */
export function heatMaps({ words, layers }: AttentionMaps): string {
  const side = LABEL + words.length * CELL + GAP;
  const [width, height] = [layers.length * side, TITLE + side];
  const labels = words.flatMap((word, index) => {
    const letters = [...word.replace(/\p{Cc}/gu, " ")];
    const text = escapeUTF8(
      letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : letters.join(""),
    );
    const middle = (index + 0.8) * CELL;
    return [
      `<text x="-4" y="${middle}" text-anchor="end">${text}</text>`,
      `<text transform="translate(${middle} -4) rotate(-90)">${text}</text>`,
    ];
  });
  return svgFile("Attention, summed over the heads", width, height, [
    ...layers.flatMap((layer, index) => [
      `<g transform="translate(${index * side + LABEL} ${TITLE + LABEL})">`,
      ...labels,
      ...grid(layer, index + 1),
      "</g>",
    ]),
  ]);
}

function grid(layer: number[][], number: number): string[] {
  const largest = Math.max(...layer.map((row) => Math.max(...row)));
  const cell = (weight: number, row: number, column: number): string =>
    `<rect x="${column * CELL}" y="${row * CELL}" width="${CELL}" height="${CELL}" fill="#0072b2" fill-opacity="${(weight / largest).toFixed(3)}"><title>${weight.toFixed(3)}</title></rect>`;
  return [
    `<text y="${-LABEL - 6}" font-size="13" font-weight="bold">Layer ${number} (darkest: ${largest.toFixed(2)})</text>`,
    ...layer.flatMap((weights, row) => weights.map((weight, column) => cell(weight, row, column))),
  ];
}
