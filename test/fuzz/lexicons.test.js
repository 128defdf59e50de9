import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildLexicon } from "../../src/lexicon/build.js";
import { Lexicons } from "../../src/lexicon/lexicons.js";
import { normalizeDocument } from "../../src/normalize/normalizer.js";
import { scratchFolder } from "../helpers/cli.js";
import { expectRefusalOf, fuzz } from "../helpers/fuzz.js";
import { lexiconOf, UPSTREAM } from "../helpers/lexicons.js";
import { tagged } from "../helpers/tagged.js";

const SOURCES = {
  ...UPSTREAM,
  "ours.csv": 'id,name,synonyms,type,species\ngene:1,ZAP1,"ZK|zed, one",Protein,9606\nlab:2,Liver,,Tissue,\n',
};
const DOCUMENT = tagged(
  "In {Species Fictus primus}, {Protein ZAP1} and {Protein p99} bind {Chemical zorbamycin} in {Tissue liver}.",
);

function normalized(path) {
  const lexicons = new Lexicons([path]);
  try {
    return normalizeDocument(DOCUMENT, lexicons, () => {});
  } finally {
    lexicons.close();
  }
}

test.each(Object.keys(SOURCES))(
  "mutants of %s make a lexicon that works, or errors that name the file",
  async (name) => {
    const names = name.endsWith(".dmp") ? ["names.dmp", "nodes.dmp"] : [name];
    const folder = scratchFolder(SOURCES);
    const [inputs, path] = [names.map((name) => join(folder, name)), join(folder, "built.lexicon")];
    const refused = (error) => expectRefusalOf(error, folder);
    await fuzz(SOURCES[name], 40, async (bytes) => {
      writeFileSync(join(folder, name), bytes);
      if (!(await buildLexicon(inputs, path, { onError: refused, onWarning() {} }).catch(refused))) return;
      const norms = normalized(path).entities.flatMap(({ norms = [] }) => norms);
      for (const norm of norms) expect(norm).toMatch(/^\S+:\S*( \(gen\))?$/);
    });
  },
);

test("a lexicon with any byte changed, or cut anywhere, is named as damaged", async () => {
  const { path } = await lexiconOf();
  const whole = readFileSync(path);
  function expectDamaged(bytes) {
    writeFileSync(path, bytes);
    expect(() => normalized(path)).toThrow(
      expect.objectContaining({ code: "BAD_LEXICON", place: { file: path }, reason: expect.stringMatching(/damaged/) }),
    );
  }
  for (let at = 0; at < whole.length; at++) {
    expectDamaged(whole.subarray(0, at));
    expectDamaged(whole.with(at, whole[at] ^ (1 << (at % 8))));
  }
  await fuzz(whole, 50, (bytes) => bytes.equals(whole) || expectDamaged(bytes));
});
