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

/** A date that begins with its year. Of any other only the year is taken, since day and month may be either way round. */
export function isoDate(date = ""): string | undefined {
  const [, year, month, day] = /^\s*(\d{4})(?:[-/. ](\d\d?|[A-Za-z]+)(?:[-/. ](\d\d?)(?!\d))?)?/.exec(date) ?? [];
  return publicationDate(year ?? date, month, day);
}
