import { amount, button, html } from "../dom.js";
import type { Marks } from "./marks.js";

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The buttons that save and load marks. `attempt` runs a step, tells of its failure, and shows the marks anew. */
export function markTools(
  marks: Marks,
  attempt: (step: () => void | Promise<void>) => void,
): { element: HTMLElement; showCount(count: number): void } {
  const save = button("", () => attempt(() => download("marks.json", marks.fileOf())));
  async function load(): Promise<void> {
    const text = await picker.files?.[0]?.text();
    picker.value = "";
    if (text !== undefined) marks.merge(text);
  }
  const picker = html("input", { type: "file", accept: ".json", hidden: true, onchange: () => attempt(load) });
  return {
    element: html(
      "div",
      { class: "tools" },
      save,
      button("Load marks", () => picker.click()),
      picker,
    ),
    showCount(count) {
      save.textContent = `Download ${amount(count, "mark")}`;
      save.disabled = count === 0;
    },
  };
}
