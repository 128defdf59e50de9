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

function hueOf(type: string): number {
  return HUES.get(type) ?? [...type].reduce((hash, letter) => (hash * 137 + letter.charCodeAt(0)) % 359, 0);
}

/** The style sheet derives fill, line and ink from the hue, for light and for dark. */
export function tinted<E extends HTMLElement | SVGElement>(element: E, type: string): E {
  element.classList.add("tinted");
  element.style.setProperty("--hue", String(hueOf(type)));
  return element;
}
