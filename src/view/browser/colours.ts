/** The commonest types are set apart by hand. Colour is never the only sign: each also has its name. */
const HUES = new Map(
  Object.entries({
    Protein: 245,
    Gene_or_gene_product: 245,
    Entity: 200,
    Positive_regulation: 150,
    Negative_regulation: 25,
    Regulation: 100,
    Phosphorylation: 320,
    Binding: 60,
    PPI: 60,
    Gene_expression: 290,
    Transcription: 270,
    Localization: 185,
    Protein_catabolism: 355,
  }),
);

/** Steps of the golden angle keep any number of hues far apart. */
const HUE_STEP = 137.5;
let nextHue = 160;

/** Other types get theirs as they come, so that a page's commonest differ most. */
function hueOf(type: string): number {
  if (!HUES.has(type)) {
    HUES.set(type, nextHue);
    nextHue = (nextHue + HUE_STEP) % 360;
  }
  return HUES.get(type)!;
}

/** The style sheet derives fill, line and ink from the hue, for light and for dark. */
export function tinted<E extends HTMLElement | SVGElement>(element: E, type: string): E {
  element.classList.add("tinted");
  element.style.setProperty("--hue", String(hueOf(type)));
  return element;
}
