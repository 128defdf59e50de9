import { typeInWords } from "../../../document/phrasing.js";
import { SECTION_TYPES } from "../../../text/sections.js";
import { html } from "../dom.js";
import { ask } from "./ask.js";

type Field = HTMLInputElement | HTMLSelectElement;

const labelled = (words: string, field: Field): HTMLElement => html("label", {}, html("span", {}, words), field);

function select(name: string, options: [value: string, words: string][]): HTMLSelectElement {
  const all: typeof options = [["", "any"], ...options];
  return html("select", { name }, ...all.map(([value, words]) => html("option", { value }, words)));
}

function entityField(suggestions: HTMLDataListElement, placeholder: string): HTMLInputElement {
  async function suggest(): Promise<void> {
    const beginning = field.value;
    const names = await ask<string[]>("/names", undefined, { beginning }).catch(() => []);
    if (field.value === beginning) suggestions.replaceChildren(...names.map((value) => html("option", { value })));
  }
  const field = html("input", {
    ...{ type: "search", name: "entity", list: suggestions.id, placeholder, autocomplete: "off", spellcheck: "false" },
    oninput: () => void suggest(),
  });
  return field;
}

/** The fields have the names of the address's parameters, which are the page's whole state. */
export class SearchForm {
  readonly element: HTMLFormElement;
  readonly firstField: HTMLInputElement;

  constructor(types: string[], onSearch: (query: URLSearchParams) => void) {
    const suggestions = html("datalist", { id: "names" });
    const search = (event: Event): void => {
      event.preventDefault();
      onSearch(this.#query());
    };
    const roles: [string, string][] = [
      ["Theme", "acted on"],
      ["Cause", "the cause"],
    ];
    const stances: [string, string][] = [
      ["affirmed", "affirmed"],
      ["negated", "negated"],
      ["speculated", "speculated"],
      ["affirmed,negated", "contradicted"],
    ];
    const typeNames = types.map((type): [string, string] => [type, typeInWords(type)]);
    const sections = SECTION_TYPES.map((type): [string, string] => [type, type]);
    this.firstField = entityField(suggestions, "name or identifier");
    this.element = html(
      "form",
      { role: "search", onsubmit: search },
      labelled("Entity", this.firstField),
      labelled("As", select("role", roles)),
      labelled("Together with", entityField(suggestions, "")),
      labelled("Type", select("type", typeNames)),
      labelled("Evidence", select("stance", stances)),
      labelled("Section", select("sections", sections)),
      labelled("Published since", html("input", { name: "since", placeholder: "YYYY-MM", class: "short" })),
      labelled("Added since", html("input", { name: "added-since", placeholder: "YYYY-MM-DD", class: "short" })),
      labelled("Lowest score", html("input", { name: "min-score", type: "number", min: 0, max: 1, step: "any" })),
      html("button", { type: "submit", class: "primary" }, "Search"),
      suggestions,
    );
    for (const menu of this.element.querySelectorAll("select")) menu.addEventListener("change", search);
  }

  show(query: URLSearchParams): void {
    const seen: string[] = [];
    for (const field of this.#fields()) {
      field.value = query.getAll(field.name)[seen.filter((name) => name === field.name).length] ?? "";
      seen.push(field.name);
    }
  }

  #fields(): Field[] {
    return [...this.element.querySelectorAll<Field>("[name]")];
  }

  #query(): URLSearchParams {
    const filled = this.#fields().filter(({ value }) => value.trim() !== "");
    return new URLSearchParams(filled.map(({ name, value }) => [name, value.trim()]));
  }
}
