import { describe, expect, it } from "vitest";
import { sectionSkipper } from "../../src/text/sections.js";
import { windowsOf } from "../../src/text/windows.js";
import { sectioned } from "../helpers/selecting.js";
import { slices } from "../helpers/xml.js";

const paper = sectioned(
  ["title", "Akt signals."],
  ["methods", "Cells grew."],
  ["methods", "Gels ran."],
  ["results", "Akt bound Bad."],
  ["box", "An aside."],
);
const read = (options, document = paper) => slices(document.text, windowsOf(sectionSkipper(options)(document)));

describe("sectionSkipper", () => {
  it("adds one span for neighbouring sections, and changes nothing else", () => {
    expect(sectionSkipper({ skipSections: ["Methods"] })(paper)).toEqual({
      ...paper,
      skipped: [{ start: 13, end: 34 }],
    });
  });

  it("leaves later stages the chosen sections, less the skipped ones", () => {
    expect(read({ sections: ["title", "results"] })).toEqual(["Akt signals.", "Akt bound Bad."]);
    expect(read({ sections: ["title", "results"], skipSections: ["title"] })).toEqual(["Akt bound Bad."]);
  });

  it("counts text outside the known sections as other", () => {
    expect(read({ sections: ["other"] })).toEqual(["An aside."]);
    expect(read({ sections: ["results"] }, { text: "No sections." })).toEqual([]);
    expect(read({ skipSections: ["methods"] }, { text: "No sections." })).toEqual(["No sections."]);
  });

  it("keeps a chosen section that lies inside another", () => {
    const sections = [
      { type: "results", start: 0, end: 22 },
      { type: "caption", start: 9, end: 15 },
    ];
    expect(read({ sections: ["caption"] }, { text: "It rose.\nA gel.\nIt is.", sections })).toEqual(["A gel."]);
  });

  it("keeps what was skipped before, and adds no field if there is nothing to skip", () => {
    const earlier = sectionSkipper({ skipSections: ["results", "other"] })(paper);
    expect(read({ skipSections: ["methods"] }, earlier)).toEqual(["Akt signals."]);
    expect(sectionSkipper({ skipSections: ["table"] })(paper)).toBe(paper);
  });

  it("refuses a misspelt type, with the choices", () => {
    expect(() => sectionSkipper({ skipSections: ["method"] })).toThrow(/unknown section type "method".*methods/);
    expect(() => sectionSkipper({ sections: [] })).toThrow(/one or more/);
  });
});
