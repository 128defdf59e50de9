// The command line that the two TXM recipes share.
import type { Writable } from "node:stream";
import { parseArgs } from "node:util";
import { type CurateOptions, LitmillError, type OutputFormat } from "litmill";

const USAGE = `[INPUT...] [--to FORMAT] [--out PATH] [--sections TYPES]
  [--lexicon FILE]... [--model NAME]... [--given-entities] [--workers N]`;

const [text, texts, flag] = [{ type: "string" }, { type: "string", multiple: true }, { type: "boolean" }] as const;
const OPTIONS = {
  ...{ to: text, out: { ...text, short: "o" }, sections: text, workers: { ...text, short: "j" } },
  ...{ lexicon: texts, model: texts, "given-entities": flag, help: flag },
};

interface Arguments {
  inputs: string[];
  options: Omit<CurateOptions, "scheme">;
  to: OutputFormat;
  out: string | Writable;
}

export function curationArguments(recipe: string, args: string[]): Arguments {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help || (positionals.length === 0 && process.stdin.isTTY)) {
    throw new LitmillError("BAD_OPTION", `usage: litmill run ${recipe} ${USAGE}`);
  }
  return {
    inputs: positionals.length > 0 ? positionals : ["-"],
    options: {
      models: values.model,
      givenEntities: values["given-entities"],
      lexicons: values.lexicon,
      sections: values.sections?.split(","),
      workers: values.workers === undefined ? undefined : Number(values.workers),
    },
    to: (values.to ?? "txm") as OutputFormat,
    out: values.out === undefined || values.out === "-" ? process.stdout : values.out,
  };
}
