const spanOf = (text, words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length, text: words });
const argumentsOf = (pairs) => pairs.map((pair) => ({ role: pair.split(":")[0], ref: pair.split(":")[1] }));

/** Each item is a line, or a line and more fields. The ids count from 1. */
const numbered = (prefix, items, make) =>
  items.map((item, index) => {
    const [line, fields] = [item].flat();
    return { id: prefix + (index + 1), ...make(line), ...fields };
  });

/** A document from short lines: entities "STAT3", events "Type trigger Role:T1", relations "Type Arg1:T1 Arg2:T2". */
export function annotate(text, { entities = [], events = [], relations = [], ...fields } = {}) {
  return {
    format: 1,
    id: "d1",
    text,
    entities: numbered("T", entities, (name) => ({ type: "Protein", ...spanOf(text, name) })),
    events: numbered("E", events, (line) => {
      const [type, trigger, ...pairs] = line.split(" ");
      return { type, trigger: spanOf(text, trigger), args: argumentsOf(pairs) };
    }),
    relations: numbered("R", relations, (line) => {
      const [type, ...pairs] = line.split(" ");
      return { type, args: argumentsOf(pairs) };
    }),
    ...fields,
  };
}

/** A regulation around an event, with more fields for either. */
export function socs3({ inner, outer, ...fields } = {}) {
  return annotate("SOCS3 inhibited STAT3 phosphorylation.", {
    entities: [
      ["SOCS3", { norms: ["gene:9021"], species: "9606" }],
      ["STAT3", { norms: ["gene:6774"], species: "9606" }],
    ],
    events: [
      ["Phosphorylation phosphorylation Theme:T2", { score: 0.9, ...inner }],
      ["Negative_regulation inhibited Theme:E1 Cause:T1", { score: 0.8, ...outer }],
    ],
    ...fields,
  });
}
