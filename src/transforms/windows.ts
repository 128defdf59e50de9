import { type DocumentTransform, mapStage, type StageOptions } from "../stream/stage.js";
import { windowsOf, withSentences } from "../text/windows.js";

/**
 * Adds `windows`, the stretches that the networks will read, and `sentences` where they are missing.
 * `extract` builds them itself when they are absent; a stage after this one may drop or change them.
 */
export function windows(options: StageOptions = {}): DocumentTransform {
  return mapStage((input) => {
    const document = withSentences(input);
    return { ...document, windows: windowsOf(document) };
  }, options);
}
