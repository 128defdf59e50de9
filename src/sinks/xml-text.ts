import { escapeUTF8 } from "entities/escape";
import type { Lose } from "./losses.js";

/** XML 1.0 has no way to write these, not even by number. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const PLAIN = /^[\w ,.:;()-]*$/;

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** For content and attributes alike. A parser would change literal tabs and line ends. Offsets stay true. */
export function xmlText(text: string, lose: Lose): string {
  if (PLAIN.test(text)) return text;
  const allowed = text.replace(FORBIDDEN, "\ufffd");
  if (allowed !== text) lose("control characters (written as U+FFFD)");
  return escapeUTF8(allowed).replace(/[\t\n\r]/g, (space) => `&#${space.charCodeAt(0)};`);
}
