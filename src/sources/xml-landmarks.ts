export const MAX_TAG_BYTES = 8192;

/** A record's start or end tag, or the opener of a comment, CDATA section or processing instruction. */
export interface Landmark {
  tag: string;
  start: number;
}

function commonStart([first, ...others]: string[]): string {
  let length = first.length;
  while (!others.every((other) => other.startsWith(first.slice(0, length)))) length--;
  return first.slice(0, length);
}

/**
 * Makes the function that finds the landmarks of a text, each from a later place than the one before.
 * Seeking a few rare strings and looking back from them is several times as fast as trying every tag.
 */
export function landmarkFinder(recordNames: string[]): (text: string) => (from: number) => Landmark | undefined {
  const stems = recordNames.map((name) => commonStart(recordNames.filter((other) => other[0] === name[0])));
  const clues = [...new Set(stems), "!", "?"];
  const name = `(?:${recordNames.join("|")})`;
  const rest = String.raw`${name}(?:[ \t\r\n][^<>]{0,${MAX_TAG_BYTES}}|/)?>`;
  const pattern = new RegExp(String.raw`(?<=(</?(?:[\w.-]{1,64}:)?))${rest}|(?<=<)(?:!--|!\[CDATA\[|\?)`, "y");

  return (text) => {
    const places = clues.map(() => -1);
    return (from) => {
      for (;;) {
        let nearest = text.length;
        for (let index = 0; index < clues.length; index++) {
          if (places[index] < from) places[index] = (text.indexOf(clues[index], from) + 1 || text.length + 1) - 1;
          nearest = Math.min(nearest, places[index]);
        }
        if (nearest === text.length) return undefined;
        pattern.lastIndex = nearest;
        const match = pattern.exec(text);
        const opening = match?.[1] ?? "<";
        if (match) return { tag: opening + match[0], start: nearest - opening.length };
        from = nearest + 1;
      }
    };
  };
}
