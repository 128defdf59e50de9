// The GENIA meta-knowledge corpus. Its licence allows no shipped model, so it only scores.
import { readdirSync, readFileSync } from "node:fs";
import { flatten, parseXml, sharedData } from "../../scripts/txm/corpus-files.js";
import type { Span } from "../../src/index.js";
import { descendants, find, findAll } from "../../src/sources/xml-tree.js";
import { Sentence } from "../../src/txm/sentences.js";

export interface KnownEvent {
  type: string;
  sentence: Sentence;
  /** Polarity, Source, CL and KT, where they are not the default. */
  marks: Partial<Record<string, string>>;
  themes: Span[];
  /** The spans of an element such as `clueType` or `clueLoc`. */
  clues(name: string): Span[];
}

export function metaKnowledge(): { id: string; text: string; events: KnownEvent[] }[] {
  const folder = sharedData("genia-meta-knowledge", "Corpus");
  return readdirSync(folder).map((file) => {
    const root = parseXml(readFileSync(`${folder}/${file}`, "utf8"));
    const terms = new Map<string | undefined, Span>();
    const events: KnownEvent[] = [];
    let [text, sentence] = ["", new Sentence(0, 0, "")];
    for (const element of descendants(root)) {
      if (element.name === "sentence") {
        const inline = flatten(element, text.length);
        sentence = new Sentence(text.length, (text += `${inline.text} `).length - 1, text);
        sentence.section = "abstract";
        for (const term of inline.elements) terms.set(term.attributes.id, term);
      }
      const clue = element.name === "event" && find(element, "clue") && flatten(find(element, "clue")!, sentence.start);
      if (!clue || clue.text !== sentence.text) continue;
      events.push({
        type: find(element, "type")?.attributes.class ?? "",
        sentence,
        marks: element.attributes,
        themes: findAll(element, "theme").flatMap(({ attributes }) =>
          Object.values(attributes).flatMap((id) => terms.get(id) ?? []),
        ),
        clues: (name) => clue.elements.filter((one) => one.name === name),
      });
    }
    return { id: file.replace(".xml", ""), text, events };
  });
}
