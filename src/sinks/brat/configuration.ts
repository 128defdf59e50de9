import { baseRole, type Document } from "../../document/record.js";
import { fileOf } from "../standoff-lines.js";
import { attributesOf } from "./annotations.js";

export const OWN_MARK = "# Written by litmill. Remove this line to keep your changes to this file.";
/** Pale, since brat prints black labels on them. */
const ENTITY_COLOURS = ["#a9c8f5", "#f7cf9b", "#e3b8ee", "#f5eb9b", "#f5b3b3", "#a5e3e0", "#d6cbb5", "#c9c2f7"];
const EVENT_COLOUR = "#b5e8a9";
/** brat declares every value of an attribute, and offers them as a menu. */
const MAX_VALUES = 1000;

/** Sets of names, by name. */
class Index extends Map<string, Set<string>> {
  add(key: string, ...values: string[]): void {
    const set = this.get(key) ?? new Set();
    for (const value of values) if (set.size < MAX_VALUES) set.add(value);
    this.set(key, set);
  }

  choices(key: string): string {
    return [...this.get(key)!].sort().join("|");
  }
}

const sorted = (names: Iterable<string>): string[] => [...names].sort();
const section = (name: string, lines: string[]): string[] => ["", `[${name}]`, ...lines];

/** Learns from fitted documents what brat must be told before it shows them. */
export class Configuration {
  readonly #entities = new Set<string>();
  readonly #eventRoles = new Index();
  /** Each pair of roles, as "Arg1 Arg2", by the relation's type. */
  readonly #relationRoles = new Index();
  /** The types in each role, by "TYPE ROLE". */
  readonly #fillers = new Index();
  readonly #repeated = new Set<string>();
  readonly #equivalences = new Index();
  readonly #attributeValues = new Index();
  readonly #attributeBearers = new Index();

  add({ entities = [], events = [], relations = [], equivalences = [], equivalenceType }: Document): void {
    const types = new Map([...entities, ...events].map(({ id, type }) => [id, type]));
    for (const { type } of entities) this.#entities.add(type);
    for (const { type, args } of events) {
      const roles = args.map(({ role }) => baseRole(role));
      this.#eventRoles.add(type, ...roles);
      roles.forEach((role, at) => {
        this.#fillers.add(`${type} ${role}`, types.get(args[at].ref)!);
        if (roles.indexOf(role) < at || role !== args[at].role) this.#repeated.add(`${type} ${role}`);
      });
    }
    for (const { type, args } of relations) {
      this.#relationRoles.add(type, args.map(({ role }) => role).join(" "));
      for (const { role, ref } of args) this.#fillers.add(`${type} ${role}`, types.get(ref)!);
    }
    for (const id of equivalences.flat()) this.#equivalences.add(equivalenceType!, types.get(id)!);
    for (const item of [...entities, ...events, ...relations]) {
      for (const [name, value] of attributesOf(item, () => {})) {
        // The marks of the file's own syntax cannot be in a declared value.
        this.#attributeValues.add(name, ...(/[|,:#<>]/.test(value) ? [] : [value]));
        this.#attributeBearers.add(name, item.type);
      }
    }
  }

  #isFlag(name: string): boolean {
    return [...this.#attributeValues.get(name)!].every((value) => value === "true");
  }

  annotationConf(): string {
    const role = (type: string, name: string, count = ""): string =>
      `${name}${count}:${this.#fillers.choices(`${type} ${name}`)}`;
    const events = sorted(this.#eventRoles.keys()).map((type) => {
      const roles = sorted(this.#eventRoles.get(type)!).map((name) =>
        role(type, name, this.#repeated.has(`${type} ${name}`) ? "*" : "?"),
      );
      return `${type}\t${roles.join(", ")}`.trim();
    });
    const relations = sorted(this.#relationRoles.keys()).flatMap((type) =>
      sorted(this.#relationRoles.get(type)!).map(
        (pair) =>
          `${type}\t${pair
            .split(" ")
            .map((name) => role(type, name))
            .join(", ")}`,
      ),
    );
    const equivalences = sorted(this.#equivalences.keys()).map((type) => {
      const members = this.#equivalences.choices(type);
      return `${type}\tArg1:${members}, Arg2:${members}, <REL-TYPE>:symmetric-transitive`;
    });
    // Curators need the two modifiers even where no event has them yet.
    const modifiers = events.length > 0 ? ["Negation", "Speculation"] : [];
    const attributes = sorted(new Set([...this.#attributeValues.keys(), ...modifiers])).map((name) => {
      const others = sorted(this.#attributeBearers.get(name) ?? []).filter(
        (type) => !modifiers.includes(name) || !this.#eventRoles.has(type),
      );
      const bearers = [...(modifiers.includes(name) ? ["<EVENT>"] : []), ...others].join("|");
      const isFlag = modifiers.includes(name) || this.#isFlag(name);
      return `${name}\tArg:${bearers}${isFlag ? "" : `, Value:${this.#attributeValues.choices(name)}`}`;
    });
    return fileOf([
      OWN_MARK,
      ...section("entities", sorted(this.#entities)),
      ...section("relations", [...relations, ...equivalences, "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>"]),
      ...section("events", events),
      ...section("attributes", attributes),
    ]);
  }

  visualConf(): string {
    const types = sorted(new Set([...this.#entities, ...this.#eventRoles.keys(), ...this.#relationRoles.keys()]));
    return fileOf([
      OWN_MARK,
      ...section(
        "labels",
        types.map((type) => `${type} | ${type.replaceAll("_", " ").trim() || type}`),
      ),
      ...section("drawing", [
        `SPAN_DEFAULT\tfgColor:black, bgColor:${EVENT_COLOUR}, borderColor:darken`,
        "ARC_DEFAULT\tcolor:black, arrowHead:triangle-5",
        "ATTRIBUTE_DEFAULT\tglyph:*",
        ...sorted(this.#entities).map((type, at) => `${type}\tbgColor:${ENTITY_COLOURS[at % ENTITY_COLOURS.length]}`),
        ...sorted(this.#equivalences.keys()).map((type) => `${type}\tdashArray:3-3, arrowHead:none`),
        ...(this.#eventRoles.size > 0 ? ["Negation\tbox:crossed", "Speculation\tdashArray:3-3"] : []),
      ]),
    ]);
  }

  /** The two files by name. */
  files(): [name: string, content: string][] {
    return [
      ["annotation.conf", this.annotationConf()],
      ["visual.conf", this.visualConf()],
    ];
  }
}
