import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { escapeUTF8 } from "entities/escape";
import { packagePath } from "../package-root.js";
import type { PageDocument, PageScore } from "./page-document.js";

type PageName = "report" | "search";

export const PAGE_END = "</body>\n</html>\n";

/** As `npm run build` bundles it from src/view/browser. */
function bundle(name: string): string {
  return readFileSync(packagePath("dist", "src", "view", "pages", name), "utf8");
}

const allowing = (code: string): string => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;

/** A page up to its data. Its policy lets nothing run or load but its own script and style. */
export function pageStart(name: PageName): string {
  const [script, style] = [bundle(`${name}.js`), bundle(`${name}.css`)];
  const policy = [
    "default-src 'none'",
    `script-src ${allowing(script)}`,
    `style-src ${allowing(style)}`,
    `connect-src ${name === "search" ? "'self'" : "'none'"}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>litmill</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<script type="module">${script}</script>
</head>
<body>
<noscript>This page needs JavaScript. It loads nothing from the network.</noscript>
`;
}

/** Without a `<`, no text can end the element or open a comment in it. */
function dataElement(attributes: string, data: unknown): string {
  return `<script type="application/json" ${attributes}>${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>\n`;
}

/** The name stands outside the JSON, so that a long report parses only the documents on show. */
export function documentElement(document: PageDocument): string {
  const name = document.title === undefined ? document.id : `${document.id}: ${document.title}`;
  return dataElement(`data-document="${escapeUTF8(name)}"`, document);
}

export function scoresElement(scores: PageScore[]): string {
  return dataElement('id="scores"', scores);
}
