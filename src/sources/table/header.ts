/** What a column may be, and its names in lower case without marks. An earlier name wins over a later one. */
const COLUMN_NAMES = {
  text: ["text", "fulltext", "body", "content", "sentence", "passage", "paragraph"],
  abstract: ["abstract", "abstracttext", "abstractnote"],
  title: ["title", "articletitle", "documenttitle"],
  id: ["id", "docid", "documentid"],
  pmid: ["pmid", "pubmedid"],
  pmcid: ["pmcid"],
  doi: ["doi"],
  date: ["date", "publicationdate", "year", "publicationyear"],
  journal: ["journal", "journalbook", "sourcetitle", "publicationtitle"],
};
const SEPARATORS = [",", "\t", ";", "|"];
/** Titles and notes may stand above the header. */
export const HEADER_LINES = 20;

export type Column = keyof typeof COLUMN_NAMES;

export interface Header {
  /** The number of lines above it. */
  line: number;
  /** None if the table has one column. */
  separator?: string;
  names: string[];
  columns: Partial<Record<Column, number>>;
  /** It has more than titles. */
  hasText: boolean;
  /** It names both a text and an id, as no line of prose would. */
  isUnmistakable: boolean;
}

function columnsOf(names: string[]): Header["columns"] {
  const plain = names.map((name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  const found = Object.entries(COLUMN_NAMES).flatMap(([column, known]) => {
    const name = known.find((name) => plain.includes(name));
    return name ? [[column, plain.indexOf(name)] as const] : [];
  });
  return Object.fromEntries(found);
}

/** The line that names a column of text, or failing that of titles, under whichever separator shows one. */
export async function findHeader(start: string): Promise<Header | undefined> {
  if (!/text|abstract|title|body|content|sentence|passage|paragraph/i.test(start)) return undefined;
  const { parse } = await import("csv-parse/sync");
  const lines = start.split(/\r*\n|\r/, HEADER_LINES);
  const headers = lines.flatMap((text, line) =>
    SEPARATORS.flatMap((delimiter): Header[] => {
      const [cells = []] = parse(text.slice(0, 20_000), {
        delimiter,
        relax_quotes: true,
        skip_records_with_error: true,
      });
      const columns = columnsOf(cells);
      const hasText = "text" in columns || "abstract" in columns;
      if (!hasText && !("title" in columns)) return [];
      const isUnmistakable = hasText && ["id", "pmid", "pmcid", "doi"].some((column) => column in columns);
      const names = cells.map((cell) => cell.trim());
      return [{ line, separator: cells.length > 1 ? delimiter : undefined, names, columns, hasText, isUnmistakable }];
    }),
  );
  // A sheet's own title may be the word "Abstract", and a row of data may have a cell that says "text".
  const weight = ({ columns }: Header): number => Math.min(Object.keys(columns).length, 2);
  return headers.sort((a, b) => weight(b) - weight(a) || a.line - b.line || b.names.length - a.names.length)[0];
}
