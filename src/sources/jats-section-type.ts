/** Matched from the start of a heading, so that "Genetic background alters…" is no introduction. */
const TYPES: [type: string, heading: RegExp][] = [
  ["references", /^(?:references?(?: and notes| cited| list)?|ref list|bibliography|(?:literature|works) cited)$/],
  ["introduction", /^(?:intro|introduction|background)(?:$| and\b)/],
  ["results", /^(?:(?:experimental |main )?results?|findings)(?:$| and\b| discussion)/],
  ["discussion", /^(?:general )?discussions?(?:$| and\b| conclusion)/],
  ["conclusions", /^(?:(?:summary and |general )?conclusions?(?:$| and\b)|concluding (?:remarks|comments)|summary$)/],
  [
    "methods",
    /^(?:(?:\w+ ){0,3}(?:methods|methodology)$|(?:methods?|materials?)(?:$| and\b| methods?| materials?| subjects| summary| details)|experimental(?:$| (?:procedures?|section|design|details|model))|implementation$)/,
  ],
  ["case", /^(?:cases?|case (?:reports?|presentations?|descriptions?|history|study))$/],
  ["acknowledgements", /^acknowledge?ments?\b/],
  ["supplementary", /^(?:(?:electronic )?supplement(?:ary|al)|supporting information|additional (?:data )?files?)\b/],
  ["appendix", /^appendi(?:x|ces)\b/],
];

/** The type that a heading or a `sec-type` attribute names, if any. */
export function sectionType(name = ""): string | undefined {
  const words = name
    .toLowerCase()
    .replace(/^(?:[\d.]+|[ivx]+\.)\s*/, "")
    .replaceAll("&", " and ")
    .replace(/[^\p{L}]+/gu, " ")
    .trim();
  return TYPES.find(([, heading]) => heading.test(words))?.[0];
}
