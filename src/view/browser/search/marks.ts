import type { MergedStatement } from "../../../store/results.js";

const MARKS_FORMAT = 1;
export const VERDICTS = ["right", "wrong"] as const;
export type Verdict = (typeof VERDICTS)[number];

interface Mark {
  /** The statement's id, which is the same in every store. */
  statement: string;
  words: string;
  verdict: Verdict;
  /** In UTC. */
  marked: string;
  /** The documents whose sentences were on show. */
  documents: string[];
}

function parseMarks(text: string): Mark[] {
  let file: { format?: unknown; marks?: unknown } | null = null;
  try {
    file = JSON.parse(text) as object | null;
  } catch {
    // Refused below, like any other file without marks.
  }
  const { format, marks } = file ?? {};
  if (typeof format === "number" && format > MARKS_FORMAT) {
    throw new Error(
      `These marks have format ${format}, and this release reads format ${MARKS_FORMAT}: update litmill.`,
    );
  }
  const isMark = (mark: Partial<Mark> | null): mark is Mark =>
    typeof mark?.statement === "string" && typeof mark.marked === "string" && VERDICTS.includes(mark.verdict!);
  if (format === MARKS_FORMAT && Array.isArray(marks) && marks.every(isMark)) return marks;
  throw new Error("This is no file of marks from litmill.");
}

/** A curator's marks, kept in the browser. They are read anew for each change, since other tabs make changes too. */
export class Marks {
  readonly #storageKey: string;
  readonly #store: string;

  constructor({ key, name }: { key: string; name: string }) {
    this.#storageKey = `litmill-marks-${key}`;
    this.#store = name;
  }

  all(): Map<string, Mark> {
    const stored = localStorage.getItem(this.#storageKey);
    return new Map((stored === null ? [] : parseMarks(stored)).map((mark) => [mark.statement, mark]));
  }

  /** The same verdict again takes the mark off. */
  toggle({ id, words, evidence }: MergedStatement, verdict: Verdict): void {
    const marks = this.all();
    const documents = [...new Set(evidence.map(({ document }) => document))];
    if (marks.get(id)?.verdict === verdict) marks.delete(id);
    else marks.set(id, { statement: id, words, verdict, marked: new Date().toISOString(), documents });
    localStorage.setItem(this.#storageKey, this.fileOf(marks));
  }

  /** Of two marks on one statement, the later stands. */
  merge(file: string): void {
    const marks = this.all();
    for (const mark of parseMarks(file)) {
      if (mark.marked >= (marks.get(mark.statement)?.marked ?? "")) marks.set(mark.statement, mark);
    }
    localStorage.setItem(this.#storageKey, this.fileOf(marks));
  }

  fileOf(marks = this.all()): string {
    return `${JSON.stringify({ format: MARKS_FORMAT, store: this.#store, marks: [...marks.values()] })}\n`;
  }
}
