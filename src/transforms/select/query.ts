import { parseTerm, type Term } from "./query-term.js";
import { queryError, type QueryToken, queryTokens } from "./query-tokens.js";

export interface Query {
  terms: Term[];
  /** The terms that are not under a NOT: a document is chosen for having them. */
  wanted: Term[];
  holds: Condition;
}

type Condition = (has: (term: Term) => boolean) => boolean;

const MAX_DEPTH = 100;

export function parseQuery(query: string): Query {
  return new QueryParser(query).parse();
}

class QueryParser {
  readonly #query: string;
  readonly #tokens: QueryToken[];
  readonly #terms: Term[] = [];
  readonly #wanted: Term[] = [];
  #at = 0;
  /** The end of the last run of words that was looked through. */
  #afterWords = 0;

  constructor(query: string) {
    this.#query = query;
    this.#tokens = queryTokens(query);
  }

  parse(): Query {
    const holds = this.#expression(0, true);
    if (this.#next.kind !== "end") this.#fail("this ) closes nothing");
    return { terms: this.#terms, wanted: this.#wanted, holds };
  }

  get #next(): QueryToken {
    return this.#tokens[this.#at];
  }

  #take(kind: QueryToken["kind"]): QueryToken | undefined {
    return this.#next.kind === kind ? this.#tokens[this.#at++] : undefined;
  }

  #fail(reason: string, { start } = this.#next): never {
    throw queryError(this.#query, start, reason);
  }

  #expression(depth: number, isWanted: boolean): Condition {
    const all = [this.#operand(depth, isWanted)];
    const any: Condition[] = [(has) => all.every((condition) => condition(has))];
    while (this.#next.kind !== "end" && this.#next.kind !== ")") {
      if (this.#take("OR")) {
        any.push(this.#operand(depth, isWanted));
        continue;
      }
      // PubMed reads from left to right and most engines bind AND first. Only here do the two disagree.
      if (any.length > 1 && this.#next.kind !== "tag") {
        this.#fail('after an OR this can be read in two ways: add (brackets), or "quotes" around a phrase');
      }
      this.#take("AND");
      all.push(this.#operand(depth, isWanted));
    }
    return (has) => any.some((condition) => condition(has));
  }

  #operand(depth: number, isWanted: boolean): Condition {
    if (depth > MAX_DEPTH) this.#fail(`brackets and NOTs are nested more than ${MAX_DEPTH} deep`);
    if (this.#take("NOT")) {
      const unwanted = this.#operand(depth + 1, !isWanted);
      return (has) => !unwanted(has);
    }
    const bracket = this.#take("(");
    if (bracket) {
      const inner = this.#expression(depth + 1, isWanted);
      if (!this.#take(")")) this.#fail("this ( is never closed", bracket);
      return inner;
    }
    const words = this.#take("phrase") ?? this.#taggedWords() ?? this.#take("word");
    if (!words) this.#fail(this.#next.kind === "tag" ? "a tag must follow a word or phrase" : "a term is missing here");
    const term = parseTerm(this.#query, words, this.#take("tag"));
    this.#terms.push(term);
    if (isWanted) this.#wanted.push(term);
    return (has) => has(term);
  }

  /** As in PubMed, the words before a tag are one phrase: `Signal Transduction[mesh]`. */
  #taggedWords(): QueryToken | undefined {
    let after = Math.max(this.#at, this.#afterWords);
    while (this.#tokens[after].kind === "word") after++;
    this.#afterWords = after;
    if (after < this.#at + 2 || this.#tokens[after].kind !== "tag") return undefined;
    const [{ start }, { end }] = [this.#next, this.#tokens[after - 1]];
    this.#at = after;
    return { kind: "phrase", text: this.#query.slice(start, end), start, end };
  }
}
