/** Remembers the results of a function for the keys last used: at least `size` of them, and at most twice as many. */
export function memoized<T>(size: number, compute: (key: string) => T): (key: string) => T {
  let recent = new Map<string, T>();
  let older = new Map<string, T>();
  return (given) => {
    const known = recent.get(given);
    if (known !== undefined) return known;
    // A copy, since a slice of a document's text would keep the whole text alive.
    const key = Buffer.from(given).toString();
    const value = older.get(key) ?? compute(key);
    if (recent.size >= size) [older, recent] = [recent, new Map<string, T>()];
    recent.set(key, value);
    return value;
  };
}
