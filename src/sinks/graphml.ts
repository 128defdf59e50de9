import { clauseInWords } from "../document/phrasing.js";
import type { Document } from "../document/record.js";
import type { Statement } from "../document/statements.js";
import { qualifiersOf, statementsWithSentences } from "./evidence.js";
import type { FileFormat } from "./file-format.js";
import { edgesOf, type GraphNode, interactionOf } from "./graph.js";
import { XML_DECLARATION, xmlText } from "./xml-text.js";

type Value = string | number | boolean | undefined;
type Attributes<T> = Record<string, [type: "string" | "double" | "boolean", value: (item: T) => Value]>;

const NODE: Attributes<GraphNode> = {
  name: ["string", ({ name }) => name],
  kind: ["string", ({ kind }) => kind],
  type: ["string", ({ type }) => type],
  identifiers: ["string", ({ ids }) => ids.join(" ")],
};

const EDGE: Attributes<Statement & { symmetric: boolean; document: Document }> = {
  interaction: ["string", interactionOf],
  statement: ["string", ({ clause }) => clauseInWords(clause)],
  stance: ["string", ({ stance }) => stance],
  negated: ["boolean", ({ negated }) => negated],
  speculated: ["boolean", ({ speculated }) => speculated],
  symmetric: ["boolean", ({ symmetric }) => symmetric],
  score: ["double", ({ score }) => score],
  within: ["string", ({ within }) => within.map(({ clause }) => clauseInWords(clause)).join(" | ")],
  properties: ["string", (statement) => qualifiersOf(statement).join(" | ")],
  document: ["string", ({ document }) => document.id],
  pmid: ["string", ({ document }) => document.meta?.pmid],
  section: ["string", ({ section }) => section?.type],
  sentence: ["string", ({ sentence }) => sentence?.text],
};

function keys<T>(owner: string, attributes: Attributes<T>): string {
  const key = ([name, [type]]: [string, Attributes<T>[string]]): string =>
    `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;
  return Object.entries(attributes).map(key).join("");
}

/** One network for all documents. A node is written before its first edge, and only its key stays in memory. */
export const graphml: FileFormat = ({ lose }) => {
  const numbers = new Map<string, number>();
  let edgeCount = 0;

  function data<T>(attributes: Attributes<T>, item: T): string {
    const values = Object.entries(attributes).map(([name, [, value]]) => [name, String(value(item) ?? "")]);
    return values.map(([name, text]) => text && `<data key="${name}">${xmlText(text, lose)}</data>`).join("");
  }

  function declare(node: GraphNode): string {
    if (numbers.has(node.key)) return "";
    return `<node id="n${numbers.set(node.key, numbers.size + 1).size}">${data(NODE, node)}</node>\n`;
  }

  function elementsOf(statement: Statement, document: Document): string[] {
    const edges = edgesOf(statement);
    if (edges.length === 0 && statement.stance !== "nested") lose("events that name no entity");
    return edges.map((edge) => {
      const nodes = declare(edge.source) + declare(edge.target);
      const ends = `source="n${numbers.get(edge.source.key)}" target="n${numbers.get(edge.target.key)}"`;
      return `${nodes}<edge id="e${++edgeCount}" ${ends}>${data(EDGE, { ...statement, symmetric: edge.symmetric, document })}</edge>\n`;
    });
  }

  return {
    head:
      `${XML_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n` +
      `${keys("node", NODE)}${keys("edge", EDGE)}<graph id="litmill" edgedefault="directed">\n`,
    write: (document) =>
      statementsWithSentences(document)
        .flatMap((statement) => elementsOf(statement, document))
        .join(""),
    tail: () => "</graph>\n</graphml>\n",
  };
};
