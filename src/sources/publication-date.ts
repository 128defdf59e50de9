const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** `YYYY-MM-DD`, cut short at the first part that is missing or impossible. The month may be a name. */
export function publicationDate(year = "", month = "", day = ""): string | undefined {
  const digits = /\d{4}/.exec(year)?.[0];
  if (!digits) return undefined;
  const monthNumber = /^\d+$/.test(month) ? Number(month) : MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  if (monthNumber < 1 || monthNumber > 12) return digits;
  const yearAndMonth = `${digits}-${String(monthNumber).padStart(2, "0")}`;
  const lastDay = new Date(Date.UTC(Number(digits), monthNumber, 0)).getUTCDate();
  const isDay = /^\d\d?$/.test(day) && Number(day) >= 1 && Number(day) <= lastDay;
  return isDay ? `${yearAndMonth}-${day.padStart(2, "0")}` : yearAndMonth;
}

/** The start of a period given in words, such as "1998 Dec-1999 Jan" or "Autumn 2014". */
export function startOfPeriod(period = ""): string | undefined {
  const [, year, month, day] = /(\d{4})(?: ([A-Za-z]+)(?: (\d\d?)\b)?)?/.exec(period) ?? [];
  return publicationDate(year, month, day);
}

const YEAR_FIRST = /^(\d{4})(?!\d)(?:[-/. ](\d\d?|[a-z]+)(?:[-/. ](\d\d?)(?!\d))?)?|^(\d{4})(\d\d)(\d\d)$/i;
const MONTH_IN_WORDS = /^(?:(\d\d?)[a-z]*[-/. ]+)?([a-z]{3,})[-/. ]+(?:(\d\d?)[a-z]*,? +)?(\d{4})\b/i;
const YEAR_LAST = /^(?:(\d\d?)([-/.]) ?)?(\d\d?)[-/.] ?(\d{4})\b/;

/** Whether a date such as `01/02/2024` leaves open which number is the month. With dots, the day is always first. */
export function isAmbiguousDate(date: string): boolean {
  const [, first, mark, second] = YEAR_LAST.exec(date.trim()) ?? [];
  return mark !== "." && Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second);
}

/** A date as people and spreadsheets write it. Of an ambiguous one, only the year. */
export function writtenDate(written = ""): string | undefined {
  const date = written.trim();
  const yearFirst = YEAR_FIRST.exec(date);
  if (yearFirst) return publicationDate(...yearFirst.slice(1).filter(Boolean));
  const inWords = MONTH_IN_WORDS.exec(date);
  if (inWords) return publicationDate(inWords[4], inWords[2], inWords[1] ?? inWords[3]);
  const [, first, , second, year] = YEAR_LAST.exec(date) ?? [];
  if (!year || isAmbiguousDate(date)) return /\b\d{4}\b/.exec(date)?.[0];
  return Number(second) > 12 ? publicationDate(year, first, second) : publicationDate(year, second, first);
}
