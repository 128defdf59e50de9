interface Run {
  kind: "plain" | "raised" | "citation";
  text: string;
}

/** Any white space but a single plain space, which is nearly all there is and needs no replacing. */
const ODD_SPACE = / \s+|[^\S ]\s*/g;
const CITATION_SEPARATOR = /^\s*(?:[,;–−-]\s*)?$/;
const NUMBER_LIST = /^\d{1,3}(?:\s?[,–-]\s?\d{1,3})*$/;
/** What takes a raised number as a part of itself: variables, units and amino acids (r2, cm2, Ser473). */
const TAKES_NUMBER =
  /(?:^|\P{L})(?:\p{L}|[cdkmnuµμ]m|sp|[Cc]hi|p?(?:Ala|Arg|As[np]|Cys|Gl[nuy]|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val))$/u;

export function collapseSpace(text: string): string {
  return text.replace(ODD_SPACE, " ").trim();
}

/** Collects one line of text, and writes its superscripts so that none fuses with the word before it. */
export class Line {
  private runs: Run[] = [];

  add(text: string): void {
    const last = this.runs.at(-1);
    if (last?.kind === "plain") last.text += text;
    else if (text) this.runs.push({ kind: "plain", text });
  }

  addRaised(text: string): void {
    const last = this.runs.at(-1);
    if (last?.kind === "raised") last.text += text;
    else if (text) this.runs.push({ kind: "raised", text });
  }

  /** Adds the number of a reference. Neighbouring ones, with the commas and dashes between them, become one. */
  addCitation(text: string): void {
    const last = this.runs.at(-1);
    const earlier = this.runs.at(-2);
    if (last?.kind === "citation") last.text += /^\d/.test(text) ? `,${text}` : text;
    else if (earlier?.kind === "citation" && CITATION_SEPARATOR.test(last!.text)) {
      earlier.text += (last!.text.trim() ? last!.text : ",") + text;
      this.runs.pop();
    } else this.runs.push({ kind: "citation", text });
  }

  /** Returns the line, and begins a new one. */
  take(): string {
    const { runs } = this;
    this.runs = [];
    let line = "";
    let before = "";
    for (const [index, { kind, text }] of runs.entries()) {
      const after = runs[index + 1]?.text.charAt(0) ?? "";
      const written = kind === "plain" ? text : (kind === "raised" ? writeRaised : writeCitation)(before, text, after);
      line += written;
      before = written.length > 8 ? written.slice(-8) : before.slice(-8) + written;
    }
    return collapseSpace(line);
  }
}

/** "p53" and a raised "12" give "p53 [12]". */
function writeCitation(before: string, numbers: string, after: string): string {
  if (/[[(]\s*$/.test(before) || after === "]") return /[\p{L}\p{N}]$/u.test(before) ? ` ${numbers}` : numbers;
  const bracketed = /^[[(]/.test(numbers) ? numbers : `[${numbers}]`;
  return ` ${bracketed}${/[\p{L}\p{N}]/u.test(after) ? " " : ""}`;
}

/** Follows MEDLINE, on which the models are trained: "Ca2+" and "CD4+", but "p27(Kip1)" and "10(-3)". */
function writeRaised(before: string, raised: string, after: string): string {
  const text = raised.trim();
  if (text === "") return raised;
  const leadsWord = raised.trimEnd() === raised && /\p{L}/u.test(after);
  const ending = raised.slice(raised.trimEnd().length);
  // A citation that has no link, unless it is an isotope's number.
  if (/[.,;]$/.test(before) && NUMBER_LIST.test(text) && !leadsWord) return writeCitation(before, text, after) + ending;
  if (!/[\p{L}\p{N}]$/u.test(before) || /^\s/.test(raised)) {
    const isFootnoteLetter = leadsWord && /^[a-z]$/.test(text) && /\p{Lu}/u.test(after);
    return isFootnoteLetter ? `${raised} ` : raised;
  }
  const fuses = /\d$/.test(before)
    ? /^(?:[\p{L}\p{N}]|[-−–+]\s?\d)/u.test(text) && !/^(?:st|nd|rd|th|o)$/.test(text)
    : /^[\p{L}\p{N}]/u.test(text) && !/^\d[-−–+]$/.test(text) && !(/^\d+$/.test(text) && TAKES_NUMBER.test(before));
  return fuses ? `(${text})${ending}` : raised;
}
