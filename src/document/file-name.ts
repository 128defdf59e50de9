// What some file system refuses or takes for a path, the escape itself, and the dot that hides a file.
const UNSAFE = /[\p{Cc}%/\\:*?"<>|]|^\./gu;

/** The name, less its extension, of a file that holds one document. No two ids share one, and none is a path. */
export function fileStemOf(id: string): string {
  return id.replace(UNSAFE, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`);
}

/** The inverse of `fileStemOf`. A name that it cannot have made is the id as it stands. */
export function idOfFileStem(stem: string): string {
  const id = stem.replace(/%([0-9A-F]{2})/g, (_escape, code: string) => String.fromCharCode(parseInt(code, 16)));
  return fileStemOf(id) === stem ? id : stem;
}
