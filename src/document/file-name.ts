// What some file system refuses or takes for a path, half a character, the escape itself, and the dot that hides a file.
const UNSAFE = /[\p{Cc}\p{Cs}%/\\:*?"<>|]|^\./gu;

/** The name, less its extension, of a file that holds one document. No two ids share one, and none is a path. */
export function fileStemOf(id: string): string {
  return id.replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0");
    return code.length > 2 ? `%u${code}` : `%${code}`;
  });
}

/** The inverse of `fileStemOf`. A name that it cannot have made is the id as it stands. */
export function idOfFileStem(stem: string): string {
  const id = stem.replace(/%(?:u[\dA-F]{2})?[\dA-F]{2}/g, (escape) =>
    String.fromCharCode(parseInt(escape.replace(/%u?/, ""), 16)),
  );
  return fileStemOf(id) === stem ? id : stem;
}
