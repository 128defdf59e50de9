import { IdSet } from "../id-set.js";
import { ALL_TIME, isoDate, type Period, type Range } from "../period.js";
import { checkEnclosable, narrowed } from "../query.js";
import { type Connection, shortfall } from "../service.js";
import { type Database, DATABASE_TITLES, esearch, type Hits } from "./eutils.js";

/** No search reaches past this many hits, with or without the history server. */
const REACH = 9999;
const ALL_IDS: Range = { first: 1, last: 2 ** 27 };
const SORTS = { relevance: "relevance", date: "pub_date" };

/** Fields with the day on which a record was added, which it has only one of. The first that works is used. */
const ENTRY_DATES: Record<Database, string[]> = { pubmed: ["crdt"], pmc: ["pmcrdat", "crdt"] };
const PUBLICATION_DATE = "dp";

/** A way to cut the hits into parts. */
interface Axis {
  whole: Range;
  condition: (range: Range) => string;
}

function dateAxis(field: string, whole: Period = ALL_TIME): Axis {
  const spell = (day: number): string => isoDate(day).replaceAll("-", "/");
  return { whole, condition: ({ first, last }) => `${spell(first)}:${spell(last)}[${field}]` };
}

const ID_AXIS: Axis = { whole: ALL_IDS, condition: ({ first, last }) => `${first}:${last}[uid]` };

/** Lists all hits of a query by their ids. It keeps nothing on the history server, where results expire. */
export class EntrezSearch {
  readonly #connection: Connection;
  readonly #db: Database;
  readonly #term: string;
  #cutsByIds?: boolean;

  constructor(connection: Connection, db: Database) {
    const { query, period } = connection.settings;
    this.#connection = connection;
    this.#db = db;
    this.#term = period ? narrowed(query, dateAxis(PUBLICATION_DATE).condition(period)) : query;
  }

  async count(): Promise<number> {
    return this.#noteUnknown(await this.#ask(this.#term, 0)).count;
  }

  async *pages(): AsyncGenerator<string[]> {
    const { limit, sort, onError, onWarning } = this.#connection.settings;
    const top = this.#noteUnknown(await this.#ask(this.#term, REACH));
    if (Math.min(top.count, limit) > REACH) {
      checkEnclosable(this.#term);
      if (sort) onWarning(orderWarning(sort, top.count));
    }
    const listed = new IdSet();
    for await (const ids of this.#allPages(top)) {
      yield ids.filter((id) => listed.add(id)).map((id) => (this.#db === "pmc" ? `PMC${id}` : id));
    }
    if (listed.size < top.count) onError(shortfall(DATABASE_TITLES[this.#db], top.count, listed.size));
  }

  /** The first date field by which the hits can be cut. */
  async dateAxis(): Promise<Axis | undefined> {
    const { sort, period } = this.#connection.settings;
    const axes = ENTRY_DATES[this.#db].map((field) => dateAxis(field));
    if (sort === "date") axes.unshift(dateAxis(PUBLICATION_DATE, period));
    for (const axis of axes) if (await this.#works(axis, ALL_TIME)) return axis;
    return undefined;
  }

  async cutsByIds(): Promise<boolean> {
    return (this.#cutsByIds ??= await this.#works(ID_AXIS, ALL_IDS));
  }

  async *#allPages(top: Hits): AsyncGenerator<string[]> {
    yield* this.#reachable(this.#term, top);
    if (top.count <= REACH) return;
    const axis = (await this.dateAxis()) ?? ((await this.cutsByIds()) ? ID_AXIS : undefined);
    if (axis) yield* this.#halves(this.#term, axis, axis.whole);
  }

  /** The service may send fewer ids at once than were asked for. */
  async *#reachable(term: string, { count, ids }: Hits): AsyncGenerator<string[]> {
    for (let start = 0; ids.length > 0;) {
      yield ids;
      if ((start += ids.length) >= Math.min(count, REACH)) return;
      ({ ids } = await this.#ask(term, REACH - start, start));
    }
  }

  /** The hits of `term` in a range that holds too many, the later half first. */
  async *#halves(term: string, axis: Axis, { first, last }: Range): AsyncGenerator<string[]> {
    const middle = Math.floor((first + last) / 2);
    const halves = [
      { first: middle + 1, last },
      { first, last: middle },
    ];
    for (const half of halves.filter(({ first, last }) => first <= last)) {
      const part = narrowed(term, axis.condition(half));
      const hits = await this.#ask(part, REACH);
      if (hits.count <= REACH) yield* this.#reachable(part, hits);
      else if (half.first < half.last) yield* this.#halves(term, axis, half);
      else if (axis !== ID_AXIS && (await this.cutsByIds())) yield* this.#halves(part, ID_AXIS, ALL_IDS);
      else yield* this.#reachable(part, hits);
    }
  }

  /** A field that the service does not know matches nothing, or everything, which would be halved without end. */
  async #works({ condition }: Axis, all: Range): Promise<boolean> {
    const count = async (range: Range): Promise<number> =>
      (await this.#ask(narrowed(this.#term, condition(range)), 0)).count;
    const inAll = await count(all);
    return inAll > 0 && (await count({ first: all.first, last: all.first })) < inAll;
  }

  #ask(term: string, size: number, start = 0): Promise<Hits> {
    const { sort } = this.#connection.settings;
    return esearch(this.#connection, { db: this.#db, term, start, size, sort: sort && SORTS[sort] });
  }

  #noteUnknown(hits: Hits): Hits {
    const { settings, http } = this.#connection;
    if (hits.unknown.length > 0) {
      const unknown = http.withoutKey(hits.unknown.join(", "));
      settings.onWarning(`${DATABASE_TITLES[this.#db]} found nothing for these parts of the query: ${unknown}`);
    }
    return hits;
  }
}

function orderWarning(sort: keyof typeof SORTS, count: number): string {
  const rest =
    sort === "date"
      ? "the rest come newest first by period, where a paper with two publication dates counts by its later one"
      : "the rest come in no order of relevance";
  return `the order by ${sort} holds only for the first 9,999 of ${count.toLocaleString("en")} hits; ${rest}`;
}
