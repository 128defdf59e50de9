import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { socs3 } from "../helpers/annotate.js";
import { contrastOf, describeBrowser, openPage } from "../helpers/browser.js";
import { add, asPaper, binding, startViewer, STAT3_PAPERS, storeOf } from "../helpers/store.js";

const INHIBITS = "negative regulation by SOCS3 of [phosphorylation of STAT3]";
const INDUCES = "positive regulation by STAT3 of MYC";
const MEETS = "PPI between JAK2 and STAT3";

async function openSearch(documents, query = "", options) {
  const file = await storeOf(documents);
  const page = await openPage((await startViewer(file)).address + query, options);
  await page.locator(".card").first().waitFor();
  return { file, page };
}

const eventually = (look) => expect.poll(look, { timeout: 30_000 });
const statementsOn = (page) => eventually(() => page.locator(".card h2").allTextContents());

async function downloadFrom(control) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8");
}

describeBrowser("the search page", () => {
  test("finds statements with their evidence, exports them, and opens the paper at the event", async () => {
    const { page } = await openSearch(STAT3_PAPERS);
    await statementsOn(page).toEqual([INHIBITS, INDUCES, MEETS]);
    expect(await page.locator(".card").last().textContent()).toContain(
      "IsProven: Proven · IsDirect: Direct · MethodEntity: co-IP",
    );
    await page.keyboard.press("/");
    await page.keyboard.type("socs3\n");
    await statementsOn(page).toEqual([INHIBITS]);
    expect(await page.locator(".counts").textContent()).toContain("contradicted4 papers · 3 affirmed · 1 negated");
    await page.getByRole("button", { name: "1 more sentence" }).click();
    await eventually(() => page.locator(".sentence").count()).toBe(4);

    const rows = parse(await downloadFrom(page.getByRole("link", { name: "Export" })), { columns: true, bom: true });
    expect(rows.map(({ statement, pmid }) => [statement, pmid])).toEqual(
      ["2", "1", "3", "4"].map((id) => [INHIBITS, id]),
    );

    const [paper] = await Promise.all([
      page.waitForEvent("popup"),
      page.getByRole("link", { name: "On SOCS3" }).click(),
    ]);
    expect(await paper.locator(".details h2").textContent()).toContain(INHIBITS);
  });

  test("the network leads to a pair and to a neighbour, and Back returns", async () => {
    const { page } = await openSearch(STAT3_PAPERS, "?entity=gene:6774");
    await eventually(() => page.locator(".node text").allTextContents()).toEqual(["SOCS3", "JAK2", "MYC", "gene:6774"]);
    const edges = await page.locator(".edge").evaluateAll((all) => all.map((edge) => edge.classList.value.trim()));
    expect(edges).toEqual(["edge disputed", "edge", "edge unaffirmed"]);
    await page.getByRole("button", { name: "Statements with JAK2" }).press("Enter");
    await statementsOn(page).toEqual([MEETS]);
    await page.getByRole("button", { name: "MYC", exact: true }).click();
    await statementsOn(page).toEqual([INDUCES]);
    await page.goBack();
    await statementsOn(page).toEqual([MEETS]);
    expect(await page.getByLabel("Together with").inputValue()).toBe("JAK2");
  });

  test("marks are made by keyboard, outlast a reload, download, and load again", async () => {
    const { page, file } = await openSearch(STAT3_PAPERS);
    const bytes = readFileSync(file);
    const verdicts = () =>
      eventually(() => page.locator(".card").evaluateAll((all) => all.map((card) => card.dataset.verdict)));
    for (const key of "jrjrwjww") await page.keyboard.press(key);
    await page.reload();
    await verdicts().toEqual(["right", "wrong", ""]);
    const saved = JSON.parse(await downloadFrom(page.getByRole("button", { name: "Download 2 marks" })));
    expect(saved).toMatchObject({
      ...{ format: 1, store: "results.db" },
      marks: [
        { statement: expect.stringMatching(/^[\da-f]{20}$/), words: INHIBITS, verdict: "right" },
        { words: INDUCES, verdict: "wrong", documents: ["5"] },
      ],
    });
    expect(readFileSync(file).equals(bytes)).toBe(true);

    const load = (content) =>
      page.locator("[type=file]").setInputFiles({
        name: "marks.json",
        mimeType: "application/json",
        buffer: Buffer.from(JSON.stringify(content)),
      });
    const reversed = (mark, marked) => ({ ...mark, verdict: mark.verdict === "right" ? "wrong" : "right", marked });
    await load({ format: 1, marks: [reversed(saved.marks[0], "2000-01-01"), reversed(saved.marks[1], "2999-01-01")] });
    await verdicts().toEqual(["right", "right", ""]);
    await load({ ...saved, format: 2 });
    expect(await page.getByRole("alert").textContent()).toContain("update litmill");
  });

  test("pages through many statements, follows the store as it is written, and says what is wrong", async () => {
    const { page, file } = await openSearch(Array.from({ length: 27 }, (_, n) => binding(n, `K${n}x`, "GRB2")));
    await page.getByRole("button", { name: "More statements" }).click();
    await eventually(() => page.getByRole("status").textContent()).toBe("27 statements");
    await add(file, [socs3(asPaper(99))]);
    await page.getByLabel("Entity").fill("SOCS3");
    await page.getByRole("button", { name: "Search" }).click();
    await statementsOn(page).toEqual([INHIBITS]);
    await page.getByLabel("Published since").fill("soon");
    await page.keyboard.press("Enter");
    expect(await page.getByRole("alert").textContent()).toContain('not "soon"');
  });

  test.each(["light", "dark"])("keeps markup as text, and is legible in %s", async (colorScheme) => {
    const markup = '<img src=x onerror="alert(1)">';
    const papers = [binding(9, markup, "GRB2", { meta: { title: markup } }), ...STAT3_PAPERS];
    const { page } = await openSearch(papers, `?entity=${encodeURIComponent(markup)}`, { colorScheme });
    expect(await page.locator(".sentence").textContent()).toBe(`${markup} binds GRB2.`);
    expect(await page.locator(".network h2").textContent()).toBe(`Around ${markup}`);
    expect(await page.locator("img").count()).toBe(0);
    for (const element of await page.locator(".card :is(h2, a, .entity, .stance, .counts)").all()) {
      const { ratio, isDark } = await contrastOf(element);
      expect([ratio > 4.5, isDark]).toEqual([true, colorScheme === "dark"]);
    }
  });
});
