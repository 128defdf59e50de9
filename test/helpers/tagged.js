/** A document as a tagger leaves it, from text in which `{Type words}` is an entity. They may nest. */
export function tagged(markup, rest = {}) {
  const document = { format: 1, id: "d", text: "", entities: [], ...rest };
  const open = [];
  for (const [piece, type] of markup.matchAll(/\{(\w+) |\}|[^{}]+/g)) {
    if (type) {
      open.push({ id: `T${document.entities.length + 1}`, type, start: document.text.length, source: "tagger" });
      document.entities.push(open.at(-1));
    } else if (piece === "}") {
      const entity = open.pop();
      Object.assign(entity, { end: document.text.length, text: document.text.slice(entity.start) });
    } else document.text += piece;
  }
  return document;
}

/** Each relation as text: `PPI(Akt, Bad) Positive Direct Proven MethodEntity=pull-down`. */
export function spellRelations({ entities, relations }) {
  const textOf = (ref) => entities.find(({ id }) => id === ref).text;
  return relations.map(({ type, args, properties = {}, attributes = [] }) =>
    [
      `${type}(${args.map(({ ref }) => textOf(ref)).join(", ")})`,
      ...Object.values(properties),
      ...attributes.map(({ name, ref, argument }) => `${name}=${textOf(ref)}${argument ? `@${textOf(argument)}` : ""}`),
    ].join(" "),
  );
}
