/** Gathers the values of a repeatable option. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Gathers the items of a comma-separated option, which may be repeated too. */
export function commaList(value: string, earlier: string[] = []): string[] {
  const items = value.split(",").map((item) => item.trim());
  return [...earlier, ...items.filter(Boolean)];
}
