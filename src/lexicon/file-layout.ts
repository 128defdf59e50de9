// A lexicon file is a head, a directory and blocks. The directory (JSON) and each block are compressed by zlib.
// A block is a stretch of one table's lines, "\nKEY\tVALUE", in the order of their keys.

export const LEXICON_FORMAT = 1;
export const EXTENSION = ".lexicon";
export const MAGIC = "litmill lexicon\n";

/** Where the fields after the magic lie: two 32-bit little-endian numbers, and the SHA-256 of all after the head. */
export const HEAD = { format: 16, directoryLength: 20, checksum: 24, length: 56 };

/** Smaller blocks compress worse, and larger ones slow a look-up. */
export const BLOCK_CHARACTERS = 12_000;

export interface Directory<About> {
  about: About;
  /** In the order in which their blocks follow. */
  tables: { name: string; firstKeys: string[]; blockLengths: number[] }[];
}
