/** brat wants `DATABASE:ID`, so an identifier that names no database gets this for one. */
const NO_DATABASE = "id:";

/** brat ends a value at white space, so that is percent-encoded, as is what would pass for its code. */
export function toBratWord(value: string): string {
  return value.replace(/\s|%(?=[\dA-F]{2})/g, encodeURIComponent);
}

export function fromBratWord(word: string): string {
  return word.replace(/%(?:0[9A-D]|2[05]|C2%A0|E[1-3](?:%[89AB][\dA-F]){2}|EF%BB%BF)/g, decodeURIComponent);
}

export function toBratId(norm: string): string {
  return toBratWord(/^[^:]+:./s.test(norm) && !norm.startsWith(NO_DATABASE) ? norm : NO_DATABASE + norm);
}

export function fromBratId(word: string): string {
  return fromBratWord((word.startsWith(NO_DATABASE) && word.slice(NO_DATABASE.length)) || word);
}
