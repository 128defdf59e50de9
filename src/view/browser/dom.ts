export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

/** A string child becomes a text node, so nothing that passes through here is ever read as markup. */
function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, onclick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/** Makes an element that cannot be a `<button>`, such as words in running text, work as one. */
export function asButton<E extends Element>(element: E, onclick: () => void): E {
  function onkeydown(event: Event): void {
    if (!["Enter", " "].includes((event as KeyboardEvent).key)) return;
    event.preventDefault();
    onclick();
  }
  return fill(element, { role: "button", tabindex: 0, onclick, onkeydown }, []);
}

/** Single keys, unless they are typed into a field or belong to one of the browser's shortcuts. */
export function onKeys(actions: Record<string, () => void>): void {
  document.addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).matches("select, input:not([type=checkbox], [type=range])");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

export function amount(count: number, one: string): string {
  return `${count.toLocaleString("en")} ${one}${count === 1 ? "" : "s"}`;
}

export function separated(parts: Child[], separator: string): Child[] {
  return parts.filter(Boolean).flatMap((part, index) => (index > 0 ? [separator, part] : [part]));
}
