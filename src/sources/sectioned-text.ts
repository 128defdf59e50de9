import type { Section } from "../document/record.js";

/** The kind of section that a paragraph lies in, and the headings above it. */
export interface Position {
  type: string;
  path: string[];
}

/** Builds a document's text, one paragraph a line. Paragraphs in a row with the same position form one section. */
export class SectionedText {
  private readonly paragraphs: { text: string; position: Position }[] = [];

  get paragraphCount(): number {
    return this.paragraphs.length;
  }

  add(text: string | undefined, position: Position): void {
    if (text) this.paragraphs.push({ text, position });
  }

  removeLast(): void {
    this.paragraphs.pop();
  }

  build(): { text: string; sections: Section[] } {
    const sections: Section[] = [];
    let previous: Position | undefined;
    let start = 0;
    for (const { text, position } of this.paragraphs) {
      const end = start + text.length;
      const { type, path } = position;
      if (position === previous) sections[sections.length - 1].end = end;
      else sections.push(path.length > 0 ? { type, start, end, path } : { type, start, end });
      previous = position;
      start = end + 1;
    }
    return { text: this.paragraphs.map(({ text }) => text).join("\n"), sections };
  }
}
