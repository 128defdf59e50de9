import { Random } from "../../src/model/random.js";

const NAMES = ["Akt", "BAD", "MEK1", "ERK2", "STAT3", "JAK2", "p53", "MDM2", "SOS1", "GRB2", "IL-2", "CDK4"];

/**
 * A document from marked-up text: `[T1 Protein Akt]` is an entity (of type `Entity`, a secondary one),
 * and `[E1 Binding binds]` the trigger of an event whose arguments are `events.E1`, as "Theme:T1 negated".
 * `[E1,E2 …]` is the trigger of two.
 */
export function annotated(id, markup, events = {}, rest = {}) {
  const document = { format: 1, id, text: "", entities: [], events: [], ...rest };
  for (const [, plain, ids, type, text] of markup.matchAll(/([^[]+)|\[(\S+) (\S+) ([^\]]+)\]/g)) {
    const start = document.text.length;
    document.text += plain ?? text;
    const span = { start, end: document.text.length, text };
    if (ids?.startsWith("T"))
      document.entities.push({ id: ids, type, ...span, ...(type === "Entity" && { secondary: true }) });
    for (const id of ids?.startsWith("E") ? ids.split(",") : []) {
      const words = events[id].split(" ");
      const args = words.filter((word) => word.includes(":")).map((word) => word.split(":"));
      document.events.push({
        id,
        type,
        trigger: span,
        args: args.map(([role, ref]) => ({ role, ref })),
        negated: words.includes("negated"),
        speculated: words.includes("speculated"),
      });
    }
  }
  return document;
}

const PATTERNS = [
  ["$1 [E1 Binding binds] $2.", { E1: "Theme:T1 Theme2:T2" }],
  ["$1 and $2 each [E1,E2 Binding bind] $3.", { E1: "Theme:T1 Theme2:T3", E2: "Theme:T2 Theme2:T3" }],
  [
    "$1 [E2 Inhibition inhibits] [E1 Phosphorylation phosphorylation] of $2.",
    { E1: "Theme:T2", E2: "Theme:E1 Cause:T1" },
  ],
  ["$1 is not [E1 Phosphorylation phosphorylated].", { E1: "Theme:T1 negated" }],
  ["$1 is [E1 Phosphorylation phosphorylated] on [T9 Entity serine].", { E1: "Theme:T1 Site:T9" }],
  ["We also measured $1 and $2.", {}],
];

/** One-sentence documents in a language small enough to be learned in seconds. */
export function toyCorpus(count, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const names = random.shuffled(NAMES);
    const [pattern, events] = PATTERNS[index % PATTERNS.length];
    return annotated(
      `d${index}`,
      pattern.replace(/\$(\d)/g, (_, n) => `[T${n} Protein ${names[n]}]`),
      events,
    );
  });
}

export function toJsonLines(documents) {
  return documents.map((document) => `${JSON.stringify(document)}\n`).join("");
}

/** A word2vec text file of random vectors for some of the toy words. */
export function toyVectors() {
  const random = new Random(7);
  const words = ["binds", "bind", "inhibits", "of", "is", "not", "and", "."];
  const rows = words.map((word) => `${word} ${[0, 1, 2, 3].map(() => (random.next() - 0.5).toFixed(3)).join(" ")}`);
  return `${words.length} 4\n${rows.join("\n")}\n`;
}

/** Each event as text, with nesting spelled out and ids gone: `Inhibition(Theme:Binding(Theme:Akt))`. */
export function spellEvents({ entities = [], events = [] }) {
  const byId = new Map([...entities, ...events].map((annotation) => [annotation.id, annotation]));
  const spell = ({ text, type, args, negated, speculated }) =>
    args
      ? `${negated ? "not " : ""}${speculated ? "maybe " : ""}${type}(${args.map(({ role, ref }) => `${role}:${spell(byId.get(ref))}`).join(" ")})`
      : text;
  return events.map(spell).sort();
}
