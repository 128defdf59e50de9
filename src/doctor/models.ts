import { existsSync } from "node:fs";
import { LitmillError } from "../document/errors.js";
import { loadModels } from "../model/storage/model-folder.js";
import { packagePath } from "../package-root.js";
import { type Finding, REINSTALL } from "./finding.js";

/** Listed here, since the folder cannot tell what it has lost. */
export const SHIPPED_MODELS = [
  ...["cancer", "cancer-entities", "epigenetics", "genia", "genia-ensemble", "infection-entities", "infections"],
  ...["parts", "pathway-entities", "pathways", "ppi", "proteins", "txm-entities"],
];

async function checkModel(name: string, folder: string, fix: string): Promise<Finding> {
  if (!existsSync(folder)) return { name, status: "missing", detail: `there is no ${folder}`, fix };
  try {
    const [{ kind }] = await loadModels([folder]);
    return { name, status: "ok", detail: kind === "entities" ? "finds entities" : "finds events or relations" };
  } catch (error) {
    if (!(error instanceof LitmillError)) throw error;
    const isLater = /upgrade|update/.test(error.reason);
    return { name, status: isLater ? "failed" : "damaged", detail: error.message, ...(!isLater && { fix }) };
  }
}

/** Loads the shipped models and the given ones, which checks every file against its checksum. */
export async function checkModels(given: string[]): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const name of SHIPPED_MODELS) findings.push(await checkModel(name, packagePath("models", name), REINSTALL));
  for (const folder of given.filter((name) => !SHIPPED_MODELS.includes(name))) {
    findings.push(await checkModel(folder, folder, "copy the model's folder again, or train it again"));
  }
  return findings;
}
