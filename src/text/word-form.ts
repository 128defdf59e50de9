const GREEK_NAMES =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega".split(
    " ",
  );
const SMALL_ALPHA = 0x3b1;
const CAPITAL_ALPHA = 0x391;

function greekName(letter: string): string {
  const code = letter.charCodeAt(0);
  if (code >= SMALL_ALPHA) return GREEK_NAMES[code - SMALL_ALPHA];
  const name = GREEK_NAMES[code - CAPITAL_ALPHA];
  return name[0].toUpperCase() + name.slice(1);
}

/**
 * A token as the annotated corpora would spell it. They are ASCII and write "NF-kappaB" where
 * articles have "NF‐κB", so a model only recognises the latter through this spelling.
 */
export function plainSpelling(token: string): string {
  if (!/[^ -~]/.test(token)) return token;
  const plain = token
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}\s]/gu, "")
    .replace(/[Α-Ωα-ω]/g, greekName)
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[‘’′]/g, "'")
    .replace(/[“”]/g, '"');
  return plain || token;
}

/** The key under which a token is looked up in word vectors and vocabularies. */
export function wordForm(token: string): string {
  const plain = plainSpelling(token);
  return /^\p{N}+$/u.test(plain) ? "0" : plain.toLowerCase();
}
