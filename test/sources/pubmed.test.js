import { describe, expect, it } from "vitest";
import { readPubmed } from "../../src/sources/pubmed.js";
import { splitSentences } from "../../src/text/sentences.js";
import { describeShared } from "../helpers/shared.js";
import { layoutFaults, outline, readXml, sharedXmlFiles, slices } from "../helpers/xml.js";

const record = ({ article = "", citation = "", data = "" }) =>
  `<PubmedArticle><MedlineCitation><PMID Version="1">11</PMID><Article>${article}</Article>${citation}</MedlineCitation>
   <PubmedData>${data}</PubmedData></PubmedArticle>`;
const dated = (date) => ({ article: `<Journal><JournalIssue><PubDate>${date}</PubDate></JournalIssue></Journal>` });

async function readSet(records) {
  const { documents, errors } = await readXml(readPubmed, `<PubmedArticleSet>${records}</PubmedArticleSet>`);
  expect(errors).toEqual([]);
  return documents;
}
const readOne = async (parts) => (await readSet(record(parts)))[0];

describe("readPubmed", () => {
  it("pitfall 1: keeps the text in and after inline markup", async () => {
    const marked = "Loss of <i>Pten</i> raises Ca<sup>2+</sup> influx.";
    const article = `<ArticleTitle>${marked}</ArticleTitle><Abstract><AbstractText>${marked}</AbstractText></Abstract>`;
    expect(outline(await readOne({ article }))).toEqual([
      ["title", "", "Loss of Pten raises Ca2+ influx."],
      ["abstract", "", "Loss of Pten raises Ca2+ influx."],
    ]);
  });

  it("pitfall 2: keeps every part of a structured abstract, with its label", async () => {
    const document = await readOne({
      article: `<Abstract><AbstractText Label="AIM">To test JAK2</AbstractText><AbstractText Label="RESULTS">JAK2 bound STAT5.</AbstractText></Abstract>`,
    });
    expect(outline(document)).toEqual([
      ["abstract", "AIM", "To test JAK2"],
      ["abstract", "RESULTS", "JAK2 bound STAT5."],
    ]);
    expect(slices(document.text, splitSentences(document.text))).toEqual(["To test JAK2", "JAK2 bound STAT5."]);
  });

  it("pitfall 3: takes no id from a cited paper", async () => {
    const { id, meta } = await readOne({
      citation: `<CommentsCorrectionsList><CommentsCorrections RefType="Cites"><PMID>22</PMID></CommentsCorrections></CommentsCorrectionsList>`,
      data: `<ReferenceList><Reference><ArticleIdList><ArticleId IdType="pubmed">33</ArticleId>
        <ArticleId IdType="doi">10.1000/x</ArticleId></ArticleIdList></Reference></ReferenceList>`,
    });
    expect(id).toBe("11");
    expect(meta).toStrictEqual({ pmid: "11", fullText: false, retracted: false });
  });

  it("pitfall 4: reads book records", async () => {
    const [book] = await readSet(
      `<PubmedBookArticle><BookDocument><PMID>44</PMID><Book><BookTitle>Kinases</BookTitle></Book><ArticleTitle>ABL1</ArticleTitle>
       <Abstract><AbstractText>ABL1 binds CRK.</AbstractText></Abstract></BookDocument></PubmedBookArticle>`,
    );
    expect(book).toMatchObject({
      id: "44",
      meta: { title: "ABL1", journal: "Kinases" },
      text: "ABL1\nABL1 binds CRK.",
    });
  });

  it("pitfall 5: reports deletions", async () => {
    const deletions = `<DeleteCitation><PMID Version="1">55</PMID><PMID Version="1">66</PMID></DeleteCitation>`;
    const [last, ...rest] = await readSet(record({}) + deletions);
    expect(last.id).toBe("11");
    expect(rest).toEqual([
      { format: 1, id: "55", text: "", deleted: true },
      { format: 1, id: "66", text: "", deleted: true },
    ]);
  });

  it("pitfall 6: does not take a season for the year", async () => {
    expect((await readOne(dated("<MedlineDate>Autumn 2014</MedlineDate>"))).meta.date).toBe("2014");
  });

  it.each([
    ["<Year>2020</Year><Month>Jan</Month><Day>5</Day>", "2020-01-05"],
    ["<Year>2020</Year><Month>11</Month>", "2020-11"],
    ["<Year>2021</Year><Month>02</Month><Day>29</Day>", "2021-02"],
    ["<Year>2020</Year><Season>Spring</Season>", "2020"],
    ["<MedlineDate>1998 Dec-1999 Jan</MedlineDate>", "1998-12"],
  ])("reads the date %s", async (xml, date) => {
    expect((await readOne(dated(xml))).meta.date).toBe(date);
  });

  it("keeps the metadata", async () => {
    const { meta } = await readOne({
      article: `<Journal><Title>Examples</Title></Journal><ArticleTitle/><VernacularTitle>Kinasen</VernacularTitle>
        <ELocationID EIdType="doi">10.1000/own</ELocationID>
        <PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>`,
      citation: `<MeshHeadingList><MeshHeading><DescriptorName>Mice</DescriptorName><QualifierName>genetics</QualifierName></MeshHeading></MeshHeadingList>
        <KeywordList><Keyword><i>Akt</i> kinase</Keyword></KeywordList>`,
      data: `<ArticleIdList><ArticleId IdType="pmc">PMC7</ArticleId></ArticleIdList>`,
    });
    expect(meta).toEqual({
      pmid: "11",
      pmcid: "PMC7",
      doi: "10.1000/own",
      title: "Kinasen",
      journal: "Examples",
      mesh: ["Mice"],
      keywords: ["Akt kinase"],
      publicationTypes: ["Retracted Publication"],
      fullText: false,
      retracted: true,
    });
  });

  it("takes further abstracts in English only, and no copyright line", async () => {
    const other = (language, text) =>
      `<OtherAbstract Language="${language}"><AbstractText>${text}</AbstractText></OtherAbstract>`;
    const document = await readOne({
      article:
        "<Abstract><AbstractText>Main.</AbstractText><CopyrightInformation>(c)</CopyrightInformation></Abstract>",
      citation: other("ger", "Anders.") + other("eng", "Plain."),
    });
    expect(outline(document)).toEqual([
      ["abstract", "", "Main."],
      ["summary", "", "Plain."],
    ]);
  });
});

describeShared("readPubmed on real files", () => {
  it("reads every record, with its own id, title, date and whole abstract", { timeout: 60_000 }, async () => {
    const counts = { articles: 0, deletions: 0 };
    for (const { name, xml } of sharedXmlFiles("pubmed")) {
      const { documents, errors } = await readXml(readPubmed, xml, name);
      expect(errors).toEqual([]);
      const articles = documents.filter(({ deleted }) => !deleted);
      const records = xml.split(/<Pubmed(?:Book)?Article>/).slice(1);
      expect(articles.map(({ id }) => id)).toEqual(records.map((record) => /<PMID[^>]*>(\d+)/.exec(record)[1]));
      for (const [index, document] of articles.entries()) {
        expect(document.meta, name).toMatchObject({ title: expect.any(String), date: expect.stringMatching(/^\d{4}/) });
        expect(layoutFaults(document), name).toEqual([]);
        const abstract = /<Abstract>.*?(<CopyrightInformation>|<\/Abstract>)/s.exec(records[index])?.[0] ?? "";
        const words = abstract.replace(/<[^>]*>|&\w+;/g, " ").match(/[a-z]{4,}/g) ?? [];
        expect(words.filter((word) => !document.text.includes(word))).toEqual([]);
      }
      counts.articles += articles.length;
      counts.deletions += documents.length - articles.length;
    }
    expect(counts).toEqual({ articles: 635, deletions: 275 });
  });
});
