import type { Argument, Document, Entity, Event, Span } from "../src/index.js";
import { Random } from "../src/model/random.js";

const PROTEINS = 20_000;
const EVENTS_A_PAPER = 100;
const YEARS = { first: 2001, count: 25 };
/** Repeats give the weights. */
const SIMPLE = "Gene_expression Gene_expression Gene_expression Phosphorylation Transcription Localization Binding";
const REGULATIONS = "Positive_regulation Positive_regulation Negative_regulation Negative_regulation Regulation";
const FILLER = " in cells that had been treated as described, as the assays of three separate experiments show.\n";

/**
 * Papers with so many events in all, oldest first. Proteins follow Zipf's law, so the commonest, "STAT3",
 * has 7% of all mentions. Half of the simple events lie inside a regulation.
 */
export function* inventedPapers(total: number): Generator<Document> {
  const generator = new Random(1);
  const random = (): number => generator.next();
  const pick = (words: string): string => words.split(" ")[Math.floor(random() * words.split(" ").length)];
  const papers = Math.ceil(total / EVENTS_A_PAPER);

  for (let number = 1; number <= papers; number++) {
    let text = "";
    const [sentences, entities, events]: [Span[], Entity[], Event[]] = [[], [], []];
    const say = (words: string): Span & { text: string } => {
      const start = text.length;
      text += `${words} `;
      return { start, end: start + words.length, text: words };
    };
    function protein(role: string): Argument {
      const rank = Math.floor(PROTEINS ** random());
      const id = `T${entities.length + 1}`;
      const norms = rank % 3 === 0 ? ["gene:"] : [`gene:${rank}`];
      entities.push({ id, type: "Protein", ...say(rank === 1 ? "STAT3" : `P${rank}`), norms, score: 0.9 });
      return { role, ref: id };
    }
    function event(type: string, args: Argument[]): Argument {
      const id = `E${events.length + 1}`;
      const [negated, speculated, score] = [random() < 0.06, random() < 0.04, Math.round(400 + random() * 600) / 1000];
      events.push({ id, type, trigger: say(type.toLowerCase()), args, negated, speculated, score });
      return { role: "Theme", ref: id };
    }
    while (events.length < EVENTS_A_PAPER) {
      const [start, type] = [text.length, pick(SIMPLE)];
      let inner = event(type, [protein("Theme"), ...(type === "Binding" ? [protein("Theme2")] : [])]);
      for (let chance = 0.5; events.length < EVENTS_A_PAPER && random() < chance; chance = 0.15) {
        inner = event(pick(REGULATIONS), [inner, ...(random() < 0.6 ? [protein("Cause")] : [])]);
      }
      text += FILLER;
      sentences.push({ start, end: text.length - 1 });
    }
    const months = Math.floor(((number - 1) / papers) * YEARS.count * 12);
    const date = `${YEARS.first + Math.floor(months / 12)}-${String((months % 12) + 1).padStart(2, "0")}`;
    const meta = { pmid: String(number), title: `Invented paper ${number}`, date };
    const sections = [{ type: "results", start: 0, end: text.length }];
    yield { format: 1, id: String(number), meta, text, sections, sentences, entities, events };
  }
}
