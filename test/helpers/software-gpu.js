import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { describe } from "vitest";

const CHROMIUM = "/usr/lib/chromium";
const DRIVER = `${CHROMIUM}/vk_swiftshader_icd.json`;
if (!existsSync(DRIVER) && process.env.CI)
  throw new Error("Debian's chromium is missing, and in CI its tests must run");

/** The environment in which WebGPU runs on the Vulkan loader and software driver that come with Debian's chromium. */
export const SOFTWARE_GPU = { VK_ICD_FILENAMES: DRIVER, LD_LIBRARY_PATH: CHROMIUM, XDG_RUNTIME_DIR: tmpdir() };

/** `describe` for tests that need that driver; without it they are skipped, and say why. */
export function describeSoftwareGpu(title, body) {
  if (existsSync(DRIVER)) return describe(title, body);
  console.warn(`Skipped, since Debian's chromium is not installed: ${title}`);
  return describe.skip(title, body);
}
