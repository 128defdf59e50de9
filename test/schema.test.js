import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import ts from "typescript";
import { expect, test } from "vitest";
import { packagePath } from "../src/package-root.js";
import { litmill, parseJsonLines } from "./helpers/cli.js";
import { describeShared, sharedData } from "./helpers/shared.js";

const textOf = (...path) => readFileSync(packagePath(...path), "utf8");
const SCHEMA = JSON.parse(textOf("schemas", "record.schema.json"));
const validate = new Ajv2020({ strict: true, strictRequired: false }).compile(SCHEMA);
const faultsOf = (record) => (validate(record) ? [] : validate.errors.map((e) => `${e.instancePath} ${e.message}`));
const EXAMPLE = JSON.parse(/```json\n([^]*?)```/.exec(textOf("docs", "record.md"))[1]);

async function expectValidOutput(args, input) {
  const { stdout } = await litmill(args, { input, cwd: packagePath() });
  const records = parseJsonLines(stdout);
  expect(records.length).toBeGreaterThan(0);
  expect(records.flatMap(faultsOf)).toEqual([]);
  return stdout;
}

test("the manual's record, a deletion, and fields of one's own are valid", () => {
  expect([EXAMPLE, { format: 1, id: "55", deleted: true }, { ...EXAMPLE, mine: [] }].flatMap(faultsOf)).toEqual([]);
});

test.each([
  [(record) => delete record.text, "required property 'text'"],
  [(record) => (record.format = 2), "/format must be equal"],
  [(record) => (record.entities[0].start = -1), "/entities/0/start must be >= 0"],
  [(record) => (record.entities[1].score = 97), "/entities/1/score must be <= 1"],
  [(record) => delete record.events[0].trigger.text, "/events/0/trigger must have required property 'text'"],
  [(record) => delete record.events[0].args[0].ref, "/events/0/args/0 must have required property 'ref'"],
])("a broken record is invalid: %s", (spoil, fault) => {
  const record = structuredClone(EXAMPLE);
  spoil(record);
  expect(faultsOf(record).join("\n")).toContain(fault);
});

test("the schema, the library's types and the manual have the same fields", () => {
  const source = ts.createSourceFile("record.ts", textOf("src", "document", "record.ts"), ts.ScriptTarget.Latest);
  const types = new Map(source.statements.filter(ts.isInterfaceDeclaration).map((type) => [type.name.text, type]));
  const declared = (name) => [
    ...types.get(name).members.flatMap((member) => member.name?.text ?? []),
    ...(types.get(name).heritageClauses?.[0].types ?? []).flatMap((base) => declared(base.expression.text)),
  ];
  const described = ({ properties = {}, $ref, allOf = [] }) => [
    ...Object.keys(properties),
    ...($ref ? described(SCHEMA.$defs[$ref.split("/").at(-1)]) : []),
    ...allOf.flatMap(described),
  ];
  const manual = textOf("docs", "record.md");
  for (const name of [...types.keys()].filter((name) => name !== "Remarks")) {
    expect(described(name === "Document" ? SCHEMA : SCHEMA.$defs[name]).sort(), name).toEqual(declared(name).sort());
    expect(declared(name).filter((field) => !manual.includes(`\`${field}\``))).toEqual([]);
  }
});

test("what the commands write is valid", async () => {
  const selected = await expectValidOutput(["select", "examples/article.nxml", "--query", "STAT3", "--top", "1"]);
  await Promise.all([
    expectValidOutput(["extract"], selected),
    expectValidOutput(["segment"], selected),
    expectValidOutput(["run", "ppi", "--to", "jsonl"], selected),
  ]);
});

describeShared("real inputs", () => {
  test.each([
    ["ge13", "devel"],
    ["cp17", "devel"],
    ["nlm-gene", "NLMgene_Test.PubTator"],
  ])("%s converts to valid records", (...path) => expectValidOutput(["convert", sharedData(...path)]));
});
