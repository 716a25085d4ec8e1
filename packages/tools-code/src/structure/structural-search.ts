import { counted, Refusal } from "@ancalagon/contracts";
import {
  defineTool,
  describeHits,
  describeMisread,
  describeSkipped,
  Encoding,
  recordSearch,
  Where,
  type Tool,
  type ToolContext,
} from "@ancalagon/tools";
import * as v from "valibot";
import { ANSWERS } from "../helper-jobs.ts";
import { describeForeign, describeSpan, inquire, type Settings } from "./parse-files.ts";

const Arguments = v.object({
  pattern: v.pipe(v.string(), v.trim(), v.nonEmpty("must not be empty"), v.maxLength(10_000)),
  ...Where.entries,
  encoding: Encoding,
});

async function search(args: v.InferOutput<typeof Arguments>, ctx: ToolContext, settings: Settings): Promise<string> {
  const { pattern } = args;
  const words = pattern.replaceAll(/\$+[A-Z_\d]*/g, " ").match(/\w+/g) ?? [];
  const tried = new Set<string>();
  const { places, answers, searched, foreign, skipped, misread } = await inquire(ctx, settings, {
    ...args,
    answer: ANSWERS.search,
    takes: (language) => (typeof language === "string" ? language : undefined),
    // One file of each language is parsed regardless, so that a bad pattern never passes for no match.
    mayHold: (text, language) => tried.size < tried.add(language).size || words.every((word) => text.includes(word)),
    jobFor: (text, language) => ({ kind: "search", text, language, pattern, isBrief: true }),
  });
  const unfit = answers.filter(({ answer }) => answer === null);
  const why = `the pattern is not one whole expression, statement or definition in ${[...new Set(unfit.map(({ language }) => language))].join(" or ")}`;
  if (unfit.length > 0 && unfit.length === answers.length) throw new Refusal(`Nothing was searched: ${why}.`);
  const hits = answers.flatMap(({ file: { shown: path }, answer }) =>
    (answer ?? []).map((match) => ({ path, text: `${path}:${describeSpan(match)}: ${match.text}` })),
  );
  const absent = `No code of that shape in ${counted(searched - unfit.length, "file")} that this tool can parse.`;
  const output = describeHits(hits, [
    ...(hits.length === 0 ? [searched > 0 ? absent : "Nothing was searched."] : []),
    ...describeMisread(misread),
    ...(foreign.length > 0 ? [`[Not searched: ${describeForeign(foreign)}.]`] : []),
    ...describeSkipped([...skipped, ...unfit.map(({ file }) => ({ path: file.shown, why }))]),
  ]);
  for (const place of places) recordSearch(ctx.workspace, place, { tool: ctx.tool, ...args }, output);
  return output;
}

export function structuralSearch(settings: Settings): Tool {
  return defineTool({
    name: "structural_search",
    description:
      "Find code by its shape, whatever its layout, and never in comments or strings. The pattern is one whole " +
      "expression, statement or definition, where $X stands for any one node and $$$ for any number: " +
      '"$DB.query($$$)", "throw new $E($$$)". Use $$$ once in a list, at its end: elsewhere it misses matches. ' +
      "So does a definition that lacks the code's modifiers, such as pub or throws. Gives path:first-last line.",
    effect: "none",
    whenCut: "To get less, narrow the pattern, paths or globs.",
    input: Arguments,
    run: (args, ctx) => search(args, ctx, settings),
  });
}
