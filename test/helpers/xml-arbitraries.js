import fc from "fast-check";

const ELEMENTS = (
  "p sec title sup xref italic fig caption label table-wrap tr td list list-item def-item boxed-text fn name " +
  "inline-formula alternatives tex-math mml:math mml:msup mml:mfenced mml:mi ext-link aff ref-list x:aff affix"
).split(" ");
const WORDS = [
  "Akt",
  " binds ",
  "12",
  ", ",
  "\n",
  "\r\n",
  "\r",
  "\t",
  "κB",
  "𝛼",
  "\u00a0",
  "article",
  ">",
  "] ",
  "?",
  "!",
];
const REFERENCES = ["&amp;", "&lt;", "&alpha;", "&#x3b2;", "&#13;", "&#120572;"];
const QUOTES = ["<!-- </aff> - -->", "<![CDATA[<aff> & ]]]>", "<![CDATA[]]>", "<?page </aff>?>", "<?break?>"];
const DEBRIS = [
  ...[
    "<",
    ">",
    "&",
    ";",
    '"',
    "'",
    "/",
    "=",
    " ",
    "--",
    "\0",
    "\x0b",
    "\ufffe",
    "é",
    "&#0;",
    "&#xd800;",
    "&#X41;",
    "&no;",
  ],
  ...["<!--", "-->", "<![CDATA[", "]]>", "<?", "?>", "<?xml ?>", "<!DOCTYPE a>", "</p>", "<p>", ' id="1"', "<error>"],
  ...["<article>", "</article>", "<PubmedArticle>", "</PubmedArticle>", ' __proto__="x"', "<aff>", "</aff>"],
].map((text) => Buffer.from(text));

const joined = (part, maxLength) => fc.array(part, { maxLength }).map((parts) => parts.join(""));
const text = joined(fc.constantFrom(...WORDS, ...REFERENCES), 4);
const attributes = fc
  .uniqueArray(
    fc.tuple(
      fc.constantFrom("id", "ref-type", "xlink:href", "open"),
      fc.constantFrom("=", " = "),
      fc.constantFrom(`"`, "'"),
      text,
    ),
    { selector: ([name]) => name, maxLength: 2 },
  )
  .map((list) => list.map(([name, equals, quote, value]) => ` ${name}${equals}${quote}${value}${quote}`).join(""));

/** Well-formed content: text, references, comments and nested elements, most of which the readers treat specially. */
export const { markup } = fc.letrec((tie) => ({
  element: fc
    .tuple(fc.constantFrom(...ELEMENTS), attributes, fc.constantFrom("", "\n"), fc.option(tie("markup")))
    .map(([name, attributes, space, content]) =>
      content === null
        ? `<${name}${attributes}${space}/>`
        : `<${name}${attributes}${space}>${content}</${name}${space}>`,
    ),
  markup: joined(fc.oneof({ maxDepth: 4 }, text, fc.constantFrom(...QUOTES), tie("element"), tie("element")), 4),
}));

/** The bytes of a text, with up to three stretches replaced by nothing, a piece of syntax or a byte that is no UTF-8. */
export function damaged(texts) {
  const insert = fc.constantFrom(Buffer.alloc(0), Buffer.from([0xff]), ...DEBRIS);
  const edit = fc.tuple(fc.noBias(fc.nat(100_000)), fc.constantFrom(0, 0, 1, 2, 9), insert);
  return fc.tuple(texts, fc.array(edit, { maxLength: 3 })).map(([text, edits]) =>
    edits.reduce((bytes, [place, length, insert]) => {
      const at = place % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, at), insert, bytes.subarray(at + length)]);
    }, Buffer.from(text)),
  );
}

export const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 5 });

/** Chunks of the given sizes in turn. */
export function cutAt(bytes, sizes) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).length) {
    chunks.push(bytes.subarray(at, at + sizes[chunks.length % sizes.length]));
  }
  return chunks;
}
