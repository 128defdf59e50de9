// Rewrites each line of stdin as the word forms that the models look up, for fastText to read.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { tokenize } from "../src/text/tokenize.js";
import { wordForm } from "../src/text/word-form.js";

for await (const line of createInterface({ input: process.stdin })) {
  const forms = tokenize(line).map(({ start, end }) => wordForm(line.slice(start, end)));
  if (forms.length > 0 && !process.stdout.write(`${forms.join(" ")}\n`)) await once(process.stdout, "drain");
}
