import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../../src/package-root.js";

const docs = readdirSync(packagePath("docs")).filter((name) => name.endsWith(".md"));
export const PAGES = ["README.md", ...docs.map((name) => `docs/${name}`)];

export const textOf = (page) => readFileSync(packagePath(page), "utf8");

/** A page's examples in order, each a `language` and its `code`. Of a shell, each command is one example, perhaps with its `output`. */
export function examplesOf(page) {
  return [...textOf(page).matchAll(/^```(\w*)\n([^]*?)^```/gm)].flatMap(([, language, code]) => {
    if (language === "console") {
      const [, command, output] = /^\$ (.*)\n([^]*)/.exec(code);
      return [{ language: "sh", code: command, output }];
    }
    if (language !== "sh") return [{ language, code }];
    const lines = code.replace(/ *\\\n */g, " ").split("\n");
    return lines.map((line) => ({ language, code: line.replace(/(^|\s+)# .*/, "") })).filter(({ code }) => code);
  });
}
