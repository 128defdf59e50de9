import { LitmillError } from "../document/errors.js";
import { judgeConceptPairs } from "./rules/concept-pairs.js";
import { entityJudge } from "./rules/entities.js";
import { type EventSchema, MODIFICATIONS } from "./rules/event-graph.js";
import { fullEventJudge, type FullRules } from "./rules/full-events.js";
import { geEventJudge } from "./rules/ge-events.js";
import { normJudge } from "./rules/norms.js";
import {
  matchChemProt,
  matchDirected,
  matchUnordered,
  partMatcher,
  relationJudge,
  type TupleMatcher,
} from "./rules/relations.js";
import { judgeSentences } from "./rules/sentences.js";
import { AMIA_TYPES, CG, CHEMPROT_GROUPS, EPI, GE, GE13, ID, PC, REL_TYPES } from "./schemas.js";
import { type Judge, onlyVerdicts } from "./verdict.js";

export interface TaskOptions {
  /** One of `TASK_NAMES`. */
  task: string;
  /** `primary` by default: the figure that the task's results are quoted in. */
  mode?: string;
  /** Score these types only. */
  types?: string[];
  /** For `entities`: match on spans alone. */
  ignoreTypes?: boolean;
  /** For `entities`: also score sites, locations and other entities that are found with the events. */
  secondary?: boolean;
}

/** One way to score a task. */
interface Mode {
  judge: Judge;
  /** The classes that are always reported, in order. Others follow when they occur. */
  classes?: string[];
  /** Events and modifications are summed apart too, and a class with no item on either side scores 100. */
  fullEvents?: boolean;
  /** Its items are single spans, where those of the other tasks link several. */
  scoresMentions?: boolean;
}

export interface Scorer extends Mode {
  task: string;
  mode: string;
}

type Modes = Record<string, Mode>;

function geModes(schema: EventSchema, mergesLocations = false): Modes {
  const classes = Object.keys(schema);
  return {
    primary: { judge: geEventJudge({ schema, subtask: 1 }), classes },
    strict: { judge: geEventJudge({ schema, subtask: 1, strict: true }), classes },
    task2: { judge: geEventJudge({ schema, subtask: 2, mergesLocations }), classes },
    task3: { judge: geEventJudge({ schema, subtask: 3 }), classes: MODIFICATIONS },
  };
}

function fullEventModes(rules: FullRules): Modes {
  const classes = rules.schema && [...Object.keys(rules.schema), ...MODIFICATIONS];
  return {
    primary: { judge: fullEventJudge(rules), classes, fullEvents: true },
    strict: { judge: fullEventJudge({ ...rules, strict: true }), classes, fullEvents: true },
  };
}

function modesWithCore(schema: EventSchema): Modes {
  const rules = { schema, approximatesEntities: true };
  const core = { judge: fullEventJudge({ ...rules, core: true }), classes: Object.keys(schema), fullEvents: true };
  return { ...fullEventModes(rules), core };
}

function relationMode(match: TupleMatcher, classes?: string[]): Mode {
  return { judge: relationJudge(match, classes), classes };
}

function mentionMode(judge: Judge): Mode {
  return { judge, scoresMentions: true };
}

const TASKS: Record<string, (options: TaskOptions) => Modes> = {
  ge09: () => geModes(GE),
  ge11: () => geModes(GE),
  ge13: () => geModes(GE13, true),
  epi11: () => modesWithCore(EPI),
  id11: () => modesWithCore(ID),
  rel11: () => ({
    primary: relationMode(partMatcher(false), REL_TYPES),
    strict: relationMode(partMatcher(true), REL_TYPES),
  }),
  cg13: () => fullEventModes({ schema: CG, pathwayThemesAreParticipants: true }),
  pc13: () => fullEventModes({ schema: PC, pathwayThemesAreParticipants: true }),
  cp17: () => ({ primary: relationMode(matchChemProt, CHEMPROT_GROUPS) }),
  amia: () => ({ primary: relationMode(matchDirected, AMIA_TYPES) }),
  events: () => fullEventModes({}),
  relations: () => ({
    primary: relationMode(matchDirected),
    unordered: relationMode(matchUnordered),
    concepts: { judge: judgeConceptPairs },
  }),
  entities: (options) => ({
    primary: mentionMode(entityJudge(options)),
    strict: mentionMode(entityJudge({ ...options, strict: true })),
  }),
  norms: () => ({ primary: mentionMode(normJudge("document")), mentions: mentionMode(normJudge("mention")) }),
  sentences: () => ({ primary: mentionMode(judgeSentences) }),
};

export const TASK_NAMES: readonly string[] = Object.keys(TASKS);

export function scorerFor(options: TaskOptions): Scorer {
  const task = choose("task", options.task, TASKS);
  const modes = TASKS[task](options);
  const mode = choose(`mode for ${task}`, options.mode ?? "primary", modes);
  const scorer = { task, mode, ...modes[mode] };
  if (task === "entities") return scorer;
  if (options.ignoreTypes || options.secondary) {
    throw new LitmillError("BAD_OPTION", "only the task entities can ignore types or score secondary entities");
  }
  const { types } = options;
  if (!types) return scorer;
  return {
    ...scorer,
    judge: (gold, answer) => onlyVerdicts(scorer.judge(gold, answer), ({ type }) => types.includes(type)),
    classes: scorer.classes?.filter((type) => types.includes(type)),
  };
}

function choose(what: string, name: string, choices: object): string {
  const choice = String(name).toLowerCase();
  if (Object.hasOwn(choices, choice)) return choice;
  throw new LitmillError("BAD_OPTION", `"${name}" is no ${what}; choose from ${Object.keys(choices).join(", ")}`);
}
