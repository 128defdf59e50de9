import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { toCodePoints } from "../../src/document/offsets.js";
import { annotate, socs3 } from "../helpers/annotate.js";
import { contrastOf, describeBrowser, openPage } from "../helpers/browser.js";
import { litmill, scratchFolder } from "../helpers/cli.js";

const asJsonl = (documents) => documents.map((document) => JSON.stringify(toCodePoints(document))).join("\n");

async function openReport(documents, { gold, ...options } = {}) {
  const cwd = scratchFolder({ "in.jsonl": asJsonl(documents), "gold.jsonl": asJsonl(gold ?? []) });
  const args = ["view", "in.jsonl", "--out", "report.html", ...(gold ? ["--gold", "gold.jsonl"] : [])];
  expect(await litmill(args, { cwd })).toMatchObject({ status: 0 });
  return openPage(pathToFileURL(join(cwd, "report.html")).href, options);
}

const namesOf = (locator) => locator.evaluateAll((elements) => elements.map(({ ariaLabel }) => ariaLabel));
const labelsOn = (page) => namesOf(page.locator("main .label"));
const boxesOf = (locator) => locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

/** For each arrowhead, the entity or label just below it. */
async function arrowTargets(page) {
  const targets = page.locator("main .entity, main .label .type");
  const [names, boxes] = [await targets.allTextContents(), await boxesOf(targets)];
  const isBelow = (head, box) => Math.abs(box.top - head.bottom) < 4 && box.left - 50 < head.x && head.x < box.right;
  return (await boxesOf(page.locator(".head")))
    .map((head) => names[boxes.findIndex((box) => isBelow(head, box))])
    .sort();
}

const PAPER = annotate(
  "𝛼 SOCS3 inhibited STAT3 phosphorylation. It rained.\nCDK2 did not bind BAD. MYC may be expressed.",
  {
    sections: [
      { type: "abstract", start: 0, end: 52 },
      { type: "results", start: 53, end: 97 },
    ],
    entities: [
      ["SOCS3", { norms: ["gene:9021", "refseq:NP_003946 (gen)", "mesh:", "own:7"], species: "9606", score: 0.9 }],
      ...["STAT3", "CDK2", "BAD", "MYC"],
    ],
    events: [
      ["Phosphorylation phosphorylation Theme:T2", { score: 0.5 }],
      ["Negative_regulation inhibited Theme:E1 Cause:T1", { score: 0.9 }],
      ["Binding bind Theme:T3 Theme2:T4", { negated: true, score: 0.4 }],
      ["Gene_expression expressed Theme:T5", { speculated: true }],
    ],
  },
);
const [INHIBITS, INNER, BINDS, EXPRESSED] = [
  "negative regulation by SOCS3 of [phosphorylation of STAT3]",
  "phosphorylation of STAT3",
  "no binding of BAD and CDK2",
  "possibly gene expression of MYC",
];

describeBrowser("the report", () => {
  test("shows the text whole, with arrows that reach their targets however the lines wrap", async () => {
    const page = await openReport([PAPER]);
    expect((await page.locator(".words").allTextContents()).join("\n")).toBe(PAPER.text);
    expect(await labelsOn(page)).toEqual([INHIBITS, INNER, BINDS, EXPRESSED]);
    expect(await page.locator("main .badge").allTextContents()).toEqual(["not", "maybe"]);
    const targets = ["BAD", "CDK2", "MYC", "SOCS3", "STAT3", "phosphorylation"];
    expect(await arrowTargets(page)).toEqual(targets);

    await page.setViewportSize({ width: 260, height: 800 });
    await page.locator(".joint").first().waitFor();
    expect(await arrowTargets(page)).toEqual(targets);
  });

  test("labels stand just above their triggers, wherever a line breaks", async () => {
    const names = Array.from({ length: 24 }, (_, index) => `K${"i".repeat(index % 5)}${index}x`);
    const events = names.map((name, index) => `T ${name} Theme:T${index + 1}`);
    const page = await openReport([annotate(names.join(" "), { entities: names, events })]);
    const astray = await page.locator("main").evaluate(async (main) => {
      const frame = () => new Promise((resolve) => main.ownerDocument.defaultView.requestAnimationFrame(resolve));
      const topsOf = (selector) => [...main.querySelectorAll(selector)].map((one) => one.getBoundingClientRect().top);
      const widths = [];
      for (let width = 400; width < 440; width += 3) {
        const arrows = main.querySelector(".arrows");
        main.style.width = `${width}px`;
        while (arrows.isConnected) await frame();
        const [words, labels] = [topsOf(".entity"), topsOf(".label")];
        const isAstray = (top, index) => words.find((word) => word > top) !== words[index];
        if (labels.some(isAstray)) widths.push(width);
      }
      return widths;
    });
    expect(astray).toEqual([]);
  });

  test("no label covers another, or any text, in a crowded sentence", async () => {
    const names = Array.from({ length: 14 }, (_, index) => `K${String.fromCharCode(65 + index)}1`);
    const relations = names.slice(1).map((_name, index) => `PPI Arg1:T${1 + (index % 3)} Arg2:T${index + 2}`);
    const events = names.map((name, index) => `Type_${index % 4} ${name} Theme:T${((index + 5) % 14) + 1}`);
    const page = await openReport([annotate(names.join(" and also "), { entities: names, relations, events })]);
    const boxes = await boxesOf(page.locator("main .label, main .entity"));
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    expect(boxes).toHaveLength(14 + 14 + 13);
    expect(boxes.filter((a) => boxes.some((b) => meet(a, b)))).toEqual([]);
  });

  test("filters by score, type and section, and an event keeps its arguments", async () => {
    const page = await openReport([PAPER]);
    await page.getByLabel("Lowest score").fill("0.8");
    expect(await labelsOn(page)).toEqual([INHIBITS, INNER, EXPRESSED]);
    expect(await namesOf(page.locator("main .label.faded"))).toEqual([INNER]);
    await page.getByLabel("Only sentences with arrows").check();
    expect(await page.locator("main").textContent()).not.toMatch(/rained|CDK2/);
    await page.getByRole("checkbox", { name: "negative regulation" }).uncheck();
    expect(await labelsOn(page)).toEqual([EXPRESSED]);
    await page.getByRole("checkbox", { name: "results" }).uncheck();
    expect(await page.locator("main").textContent()).toContain("The filters leave nothing.");
  });

  test("each type of entity has its own colour, and the title outlasts the choice of sentences", async () => {
    const entities = [
      ["APC", { type: "Gene_protein" }],
      ["5q21", { type: "Locus" }],
      ["DCC", { type: "Protein" }],
    ];
    const sections = [{ type: "title", start: 0, end: 17 }];
    const page = await openReport([annotate("APC, 5q21 and DCC\nIt rained.", { entities, sections })]);
    const hues = await page
      .locator(".entity")
      .evaluateAll((all) => all.map(({ style }) => style.getPropertyValue("--hue")));
    expect(hues).toEqual(["160", "297.5", "245"]);
    await page.getByLabel("Only sentences with arrows").check();
    expect(await page.locator(".words").allTextContents()).toEqual(["APC, 5q21 and DCC"]);
  });

  test("works by keyboard, and links identifiers to their databases", async () => {
    const page = await openReport([PAPER]);
    const details = page.getByRole("complementary", { name: "Details" });
    for (const key of ["j", "j"]) await page.keyboard.press(key);
    expect(await details.textContent()).toContain(`Part of${INHIBITS}`);
    for (const key of ["k", "Shift+Tab", "Shift+Tab", "Enter"]) await page.keyboard.press(key);
    expect(await details.getByRole("link").evaluateAll((links) => links.map(({ href }) => href))).toEqual([
      "https://www.ncbi.nlm.nih.gov/gene/9021",
      "https://www.ncbi.nlm.nih.gov/protein/NP_003946",
      "https://www.ncbi.nlm.nih.gov/Taxonomy/Browser/wwwtax.cgi?id=9606",
    ]);
    expect(await details.textContent()).toContain("mesh: none found, own:7");
    await page.keyboard.press("Escape");
    expect([await details.count(), await page.locator(":focus").textContent()]).toEqual([0, "SOCS3"]);
  });

  test.each(["light", "dark"])("is legible in %s", async (colorScheme) => {
    const page = await openReport([PAPER], { colorScheme });
    for (const element of await page.locator(".words, .entity, .trigger, .label .type, .caption").all()) {
      const { ratio, isDark } = await contrastOf(element);
      expect([ratio > 4.5, isDark]).toEqual([true, colorScheme === "dark"]);
    }
  });

  test("text that looks like markup stays text, in every field", async () => {
    const markup = '</script><!--<script>"><img/src=x/onerror=alert(1)>&amp;';
    const page = await openReport([
      annotate(`A ${markup} binds.`, {
        id: markup,
        meta: { title: markup, journal: markup, doi: "javascript:alert(1)" },
        sections: [{ type: markup, start: 0, end: 5, path: [markup] }],
        entities: [[markup, { type: markup, norms: [`gene:${markup}`, "javascript:alert(1)"], score: markup }]],
        events: [`${markup} binds ${markup}:T1`],
      }),
    ]);
    await page.keyboard.press("j");
    expect((await page.locator(".words").allTextContents()).join("")).toBe(`A ${markup} binds.`);
    expect([await page.locator("img").count(), await page.title()]).toEqual([0, `${markup}: ${markup}`]);
    const hosts = await page.getByRole("link").evaluateAll((links) => links.map(({ origin }) => origin));
    expect(hosts).toEqual(["https://doi.org", "https://www.ncbi.nlm.nih.gov"]);
  });

  test("a negative interaction across paragraphs shows its properties and its method", async () => {
    const properties = { IsPositive: "Negative", IsProven: "Proven" };
    const page = await openReport([
      annotate("We tried Rad9 by co-IP.\nHus1 was absent.", {
        entities: ["Rad9", "Hus1", "co-IP"],
        relations: [["PPI Arg1:T1 Arg2:T2", { properties, attributes: [{ name: "Method", ref: "T3" }] }]],
      }),
    ]);
    expect(await arrowTargets(page)).toEqual(["Hus1", "Rad9", "co-IP"]);
    await page.getByRole("button", { name: "no PPI between Hus1 and Rad9" }).click();
    expect(await page.locator(".details").textContent()).toContain("Methodco-IP IsPositiveNegativeIsProvenProven");
  });

  test("a long report comes in sheets, and every document can be reached", async () => {
    const documents = ["a", "b", "c"].map((id) => ({ ...socs3({ id }), text: socs3().text + " More.".repeat(40_000) }));
    const page = await openReport(documents.map((document) => ({ ...document, sentences: [] })));
    const shown = () => page.locator(".source").allTextContents();
    expect(await shown()).toEqual(["a"]);
    await page.getByRole("button", { name: "Next" }).click();
    expect(await shown()).toEqual(["b"]);
    await page.getByLabel("Document").selectOption("c");
    expect([await shown(), await page.getByRole("button", { name: "Next" }).isDisabled()]).toEqual([["c"], true]);
  });

  test("--gold marks misses and false alarms, and can show them alone", async () => {
    const [inner, outer, binds] = PAPER.events;
    const rained = { id: "T9", type: "Protein", start: 45, end: 51, text: "rained" };
    const predicted = {
      ...PAPER,
      entities: [...PAPER.entities.slice(0, 4), rained],
      events: [inner, { ...outer, type: "Positive_regulation" }, { ...binds, negated: false }],
    };
    const page = await openReport([predicted], { gold: [PAPER] });
    expect((await labelsOn(page)).sort()).toEqual([
      "binding of BAD and CDK2",
      `${INHIBITS} (missed)`,
      `${BINDS} (missed)`,
      INNER,
      `${INHIBITS.replace("negative", "positive")} (false alarm)`,
      `${EXPRESSED} (missed)`,
    ]);
    expect(await page.locator("main .badge").allTextContents()).toContain("missed: negation");
    const entitiesThatAre = (outcome) => page.locator(`main .entity[data-outcome="${outcome}"]`).allTextContents();
    expect([await entitiesThatAre("missed"), await entitiesThatAre("false alarm")]).toEqual([["MYC"], ["rained"]]);
    await page.getByLabel("Only mistakes").check();
    expect(await labelsOn(page)).not.toContain("binding of BAD and CDK2");
  });
});
