import { scoreDocuments } from "../../src/evaluation/score.js";

/**
 * A document from lines much like standoff, with words in place of offsets (`word#2` is the second one):
 *
 *     T1 Protein Akt
 *     E1 Phosphorylation [phosphorylates] Theme:T2 negated
 *     R1 PPI Arg1:T1 Arg2:T2
 *     * T1 T3
 */
export function annotated(text, lines = "", id = "doc") {
  const document = { format: 1, id, text, entities: [], events: [], relations: [], equivalences: [] };
  for (const line of lines.split(/[\n;]/).map((part) => part.trim())) {
    const [name, type, ...rest] = line.split(" ");
    const args = [...line.matchAll(/(\w+):([TE]\d+)/g)].map(([, role, ref]) => ({ role, ref }));
    if (name.startsWith("T")) {
      document.entities.push({ id: name, type, ...spanOf(text, rest.join(" ")), secondary: type === "Entity" });
    } else if (name.startsWith("E")) {
      const trigger = spanOf(text, /\[(.*)\]/.exec(line)[1]);
      const [negated, speculated] = ["negated", "speculated"].map((flag) => rest.includes(flag));
      document.events.push({ id: name, type, trigger, args, negated, speculated });
    } else if (name.startsWith("R")) document.relations.push({ id: name, type, args });
    else if (name === "*") document.equivalences.push([type, ...rest]);
  }
  return document;
}

export function spanOf(text, marked) {
  const [words, occurrence = 1] = marked.split("#");
  let start = -1;
  for (let seen = 0; seen < occurrence; seen++) start = text.indexOf(words, start + 1);
  if (start < 0) throw new Error(`"${marked}" is not in the text`);
  return { start, end: start + words.length, text: words };
}

/** `2/3 1/4` says that 2 of 3 gold items were found, and that 1 of 4 answers is correct. */
export function countsOf({ gold, goldMatched, answer, answerMatched }) {
  return `${goldMatched}/${gold} ${answerMatched}/${answer}`;
}

/** Scores lines against lines, on a text whose `given` lines both sides share. */
export function scorerOn(text, given, defaults) {
  const document = (lines) => annotated(text, `${given};${lines}`);
  const scores = (gold, answer, options) =>
    scoreDocuments([document(gold)], [document(answer)], { ...defaults, ...options });
  return { scores, counts: (...args) => countsOf(scores(...args).total) };
}
