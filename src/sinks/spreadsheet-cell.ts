/** What a spreadsheet would run, in ASCII or full width, and the apostrophe itself, so that it can be taken off again. */
const FORMULA = /^['=+\-@＝＋－＠]/;
const MONTH =
  "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|january|february|march|april|june|july|august|sept|september|october|november|december)";
/** What it would turn into a date, a time or another number: OCT4, 14-3-3, 2310009E13, 007. */
const CONVERTED = new RegExp(
  `^(${MONTH}[- /.]?\\d{1,4}|\\d{1,2}[- /.]?${MONTH}|\\d+([-/:,]\\d+){1,2}|\\d+(\\.\\d+)?e[-+]?\\d+|0\\d+|\\d*\\.\\d*0|\\d{12,}|[\\d.]+%|\\(\\d+\\)|true|false)$`,
  "i",
);

/** Text from a document as a cell on one line, behind an apostrophe if a spreadsheet would not leave it as it is. */
export function textCell(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return FORMULA.test(line) || CONVERTED.test(line) ? `'${line}` : line;
}
