import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";

const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "chromium-browser"].map((name) => join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
if (!executablePath && process.env.CI) throw new Error("Chromium is missing, and in CI its tests must run");

let browser;

/** `describe` for tests that need Chromium; without it they are skipped, and say why. */
export function describeBrowser(title, body) {
  if (!executablePath) {
    console.warn(`Skipped, since chromium is not on the PATH and CHROMIUM names no other: ${title}`);
    return describe.skip(title, body);
  }
  return describe(title, () => {
    beforeAll(async () => {
      const { chromium } = await import("playwright-core");
      browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    });
    afterAll(() => browser?.close());
    body();
  });
}

/** A page at the address. The test fails if it logs an error, or asks for anything from elsewhere. */
export async function openPage(address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(60_000);
  const own = address.startsWith("file:") ? address.split("#")[0] : `${new URL(address).origin}/`;
  const faults = [];
  await context.route(
    ({ href }) => !href.startsWith(own),
    (route) => route.abort().then(() => faults.push(route.request().url())),
  );
  context.on("weberror", (error) => faults.push(error.error().message));
  // A refusal by the server is shown in the page, where tests look for it.
  context.on(
    "console",
    (line) => line.type() === "error" && !/Failed to load/.test(line.text()) && faults.push(line.text()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

/** The contrast ratio of WCAG between an element's text and the nearest background behind it. */
export function contrastOf(locator) {
  return locator.evaluate((element) => {
    const canvas = new globalThis.OffscreenCanvas(1, 1).getContext("2d");
    const styleOf = (node) => node.ownerDocument.defaultView.getComputedStyle(node);
    function luminance(colour) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => (byte / 255) ** 2.2);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    }
    let behind = element;
    while (styleOf(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
    const [ink, ground] = [luminance(styleOf(element).color), luminance(styleOf(behind).backgroundColor)];
    return { ratio: Math.max(ink / ground, ground / ink), isDark: ground < ink };
  });
}
