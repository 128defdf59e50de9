function words(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}

/** Abbreviations, in lower case, that always lead on to something. */
const LEADING = words(`e.g eg i.e ie vs v.s cf c.f viz approx appr dr drs prof profs mrs messrs fig figs suppl supp
  supplem eq eqs eqn eqns refs pv cv ssp subsp bv incl excl syn dept univ natl acad proc`);

/** Words and abbreviations that lead on to a number or a label, and otherwise may end a sentence. */
const BEFORE_NUMBER = words(`no nos nr ref vol pp p pl ca cat tab sect sec ch chap chr acc exp expt ver v ed lot var
  wt pos max ext art jan feb mar apr jun jul aug sep sept oct nov dec`);

/** Abbreviations that end a sentence only when the next word plainly begins one. */
const MOSTLY_INSIDE = words(`inc ltd co corp st jr sr mr mt sp spp nov gen var str biol chem mol sci med biochem
  physiol immunol virol genet res`);

/** Abbreviations that stand at the end of a sentence about as often as inside one. */
const EITHER = words(`etc resp min mins sec hr hrs wk wks mo yr yrs conc temp avg diam coli`);

const FUNCTION_WORDS = words(`a an the and or but nor of in on at to by for from with without as into per than that
  which is are was were has have had be been when while after before during between under using thank thanks`);

/** Words that are capitalised only at the start of a sentence, so never a surname or a part of a name. */
const OPENERS = words(`A About According Additionally After Again All Also Although Among An Analysis Another As At
  Based Because Before Both Briefly But By Cells Collectively Consequently Consistent Conversely Data Despite During Each
  Expression Fig Figure Finally First Following For From Further Furthermore Given Hence Here However If Importantly In
  Indeed Instead Interestingly It Its Many Mice More Moreover Most Neither Nevertheless Next No None Notably Note Of On
  Once One Only Other Our Overall Previous Recent Recently Results Samples Second Several Similar Similarly Since Some
  Such Surprisingly Table Taken That The Their Then There Therefore These They This Those Three Thus To Together Two
  Under Unlike Upon Using We What When Whereas Whether While With Within Yet`);

const LAST_WORD = /[^\s([{"“‘]*$/;
const FIRST_WORD = /^[^\s,;:]*/;
const PLAIN_LOWER_CASE = /^[a-z]{2,}(?:$|[.)\]/'’_]|-[a-z]{4})/;
const DOTTED = /^(?:\p{L}{1,2}\.-?)+\p{L}$/u;
const INITIALS = /^(?:\p{Lu}\.?-?){0,2}\p{Lu}$/u;
const SURNAME = /^(?:Ma?c|O['’]|D[ei'’]|L[ae])?\p{Lu}\p{Ll}+(?:-\p{L}+)?(?:['’]s)?[.)]*$/u;
const NUMBER_OR_LABEL = /^[#~([]?[A-Z]{0,3}[-−+_]?\d|^[IVX]+\b/;
const LIST_NUMBER = /[a-z)][:;] \d\d?$/;
const ROMAN_LIST_NUMBER = /[a-z]{3}[,:;] [IVX]{1,4}$/;
/** What follows a genus or a naming author: "C. (Dauciconus) virgo", "G. hirsutum L. (“upland”)". */
const TAXON_ASIDE = /^\((?:\p{Lu}\p{Ll}+\) \p{Ll}|[“"]|\p{Ll}{4})/u;
const FURTHER_NAME = /^\p{Lu}\p{Ll}+(?:,| and|, and) \p{Lu}\.(?: ?\p{Lu}\.)* \p{Lu}/u;
const PANEL_LABEL = /^\(?[A-Za-z](?:\s?[-–,]\s?[A-Za-z])*[).,]\s|^\((?:[ivx]+|\d\d?)\)\s/;

function lastWord(text: string): string {
  return LAST_WORD.exec(text.slice(text.lastIndexOf(" ") + 1))![0];
}

/** True if `after` begins with a word that can only be the first of a sentence. */
export function opensSentence(after: string): boolean {
  return OPENERS.has(FIRST_WORD.exec(after)![0]);
}

/**
 * Decides whether a full stop ends a sentence, from a few words on each side.
 * `before` stops short of the full stop; `after` begins at the next word.
 */
export function stopEndsSentence(before: string, after: string): boolean {
  const word = lastWord(before);
  const key = word.toLowerCase();
  const next = FIRST_WORD.exec(after)![0];
  // "CA" and "NO" are names, not "ca." and "no."; "Co" may be either.
  const mayAbbreviate = word.length < 2 || word !== word.toUpperCase() || key === "fig";

  if (mayAbbreviate && LEADING.has(key)) return false;
  if (OPENERS.has(next)) return true;
  if (mayAbbreviate && BEFORE_NUMBER.has(key) && !INITIALS.test(word) && NUMBER_OR_LABEL.test(next)) return false;
  if (word === "ca" || (word === "Ph" && next.startsWith("D")) || word === "Pr") return false;
  if (ROMAN_LIST_NUMBER.test(before) || (LIST_NUMBER.test(before) && !/^\p{Lu}/u.test(next))) return false;
  if (word === "al") return /^\p{Lu}/u.test(next);
  if (mayAbbreviate && MOSTLY_INSIDE.has(key)) return false;

  // "a" is the article, unless it labels a panel: "a Blot of…", "a,b Blots of…".
  const continues = PLAIN_LOWER_CASE.test(next) || /^a [^A-Z]/.test(after);
  if (word.length === 1 && INITIALS.test(word)) {
    if (continues || TAXON_ASIDE.test(after) || FURTHER_NAME.test(after)) return false;
    return !isInitial(before.slice(0, -1).trimEnd(), next);
  }
  // A genus inside a compound: "anti-E. coli serum".
  if (continues && /[-‐–/]\p{Lu}$/u.test(word)) return false;
  if (DOTTED.test(word)) {
    if (PANEL_LABEL.test(after)) return true;
    // Capitals with stops are initials, apart from the measures of spread that end a caption's sentence.
    return (word === key || /^S\.(?:D|E|E\.M)$/.test(word)) && SURNAME.test(next);
  }
  if (EITHER.has(key)) return !continues && !(next.startsWith("(") && !PANEL_LABEL.test(after));
  // Gene names such as "ras" begin sentences in lower case, but short words before them may be abbreviations.
  if (continues) return !FUNCTION_WORDS.has(next) && !/^\p{L}{0,3}$|^\p{Lu}\p{Ll}{3}$/u.test(word);
  return true;
}

/** Tells "a gift of J. Smith" from "protein kinase A. Forskolin". `before` ends at the word before the letter. */
function isInitial(before: string, next: string): boolean {
  const previous = lastWord(before);
  const nameFollows = SURNAME.test(next) || /^(?:\p{Lu}\.-?)+/u.test(next);
  if (/^(?:\p{Lu}\.)+$|^(?:Drs?|Pr|Prof|Mrs?|Ms)\.?$/u.test(previous)) return true;
  if (/^\p{Lu}\p{Ll}+,$/u.test(previous)) return nameFollows || /^[(&]/.test(next);
  if (!nameFollows || /^\p{L}{5,}(?:ing|tion|ed|ly)$/u.test(next)) return false;
  // "A and B. Cells…" lists letters, and "Protein A. Beads…" names a thing.
  if (/\b[A-Z],? (?:and|or|to)$|\b[A-Z],$/.test(before)) return false;
  if (/^(?:Protein|Group|Type|Site|Class|Complex|Vitamin|Cyclin|Panel|Table|Figure|Appendix)$/.test(previous))
    return false;
  return previous === "" || FUNCTION_WORDS.has(previous) || /^\p{Lu}\p{Ll}+$|[,;:]$/u.test(previous);
}
