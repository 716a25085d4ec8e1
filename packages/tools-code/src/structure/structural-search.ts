import { formatCount, Refusal } from "@ancalagon/contracts";
import type { Language } from "@ancalagon/graph";
import { defineTool, Encoding, Where, type Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { ANSWERS } from "../helper-jobs.ts";
import { recordCall } from "../record-call.ts";
import type { CodeSettings } from "../settings.ts";
import { listWords } from "../syntax/compile-pattern.ts";
import { listGaps } from "./describe-gaps.ts";
import { describeSearch, describeSpan } from "./describe-search.ts";
import { parseFiles } from "./parse-files.ts";

export function defineStructuralSearch(settings: CodeSettings): Tool {
  return defineTool({
    name: "structural_search",
    description:
      "Find code by its shape, whatever its layout, and never in comments or strings. The pattern is one whole " +
      "expression, statement or definition, where $X stands for any one node and $$$ for any number: " +
      '"$DB.query($$$)", "throw new $E($$$)". Use $$$ once in a list, at its end: elsewhere it misses matches. ' +
      "So does a definition that lacks the code's modifiers, such as pub or throws. Gives path:first-last line.",
    effect: "none",
    whenCut: "To get less, narrow the pattern, paths or globs.",
    input: v.object({
      pattern: v.pipe(v.string(), v.trim(), v.nonEmpty("must not be empty"), v.maxLength(10_000)),
      ...Where.entries,
      encoding: Encoding,
    }),
    async run(args, ctx) {
      const words = listWords(args.pattern);
      const tried = new Set<Language>();
      const parsed = await parseFiles(ctx, settings, {
        ...args,
        job: { kind: "search", pattern: args.pattern, isBrief: true },
        answer: ANSWERS.search,
        // One file of each language is parsed regardless, so that a bad pattern never passes for no match.
        mayHold: (text, language) =>
          tried.size < tried.add(language).size || words.every((word) => text.includes(word)),
      });
      const unfit = parsed.answers.filter(({ answer }) => answer === null);
      const languages = new Set(
        unfit.map(({ language }) => language).filter((language) => typeof language === "string"),
      );
      const why = `the pattern is not one whole expression, statement or definition in ${[...languages].join(" or ")}`;
      if (unfit.length > 0 && unfit.length === parsed.answers.length)
        throw new Refusal(`Nothing was searched: ${why}.`);
      for (const { path } of unfit) parsed.unparsed.push({ kind: "unread", path, why });
      const hits = parsed.answers.flatMap(({ path, answer }) =>
        (answer?.matches ?? []).map((match) => ({ path, text: `${path}:${describeSpan(match)}: ${match.text}` })),
      );
      const unread = listGaps(parsed.answers);
      const doubts = unread ? [`[A macro or a syntax error may hide a match in ${unread}.]`] : [];
      const files = formatCount(parsed.searched - unfit.length, "file");
      const output = describeSearch(
        parsed,
        hits,
        [`No code of that shape in ${files} that this tool can parse.`],
        doubts,
      );
      return recordCall(ctx, parsed.places, args, output);
    },
  });
}
