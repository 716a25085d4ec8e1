import { formatCount, Refusal } from "@ancalagon/contracts";
import type { Language } from "@ancalagon/graph";
import { defineTool, Encoding, listSome, Where, type Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { ANSWERS } from "../helper-jobs.ts";
import { recordCall } from "../record-call.ts";
import type { CodeSettings } from "../settings.ts";
import { describeSearch, describeSpan } from "./describe-search.ts";
import { parseFiles } from "./parse-files.ts";

/** Returns the first line of each #define that has all these words. */
function findMacros(text: string, words: readonly string[]): number[] {
  let line = 1;
  return text.split(/(?<!\\)\n/).flatMap((whole) => {
    const start = line;
    line += whole.split("\n").length;
    const own = /^\s*#\s*define\b/.test(whole) ? whole.split(/\W+/) : [];
    return words.every((word) => own.includes(word)) ? [start] : [];
  });
}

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
      const words = args.pattern.replaceAll(/\$+[A-Z_\d]*/g, " ").match(/\w+/g) ?? [];
      const tried = new Set<Language>();
      const macros: string[] = [];
      const parsed = await parseFiles(ctx, settings, {
        ...args,
        job: { kind: "search", pattern: args.pattern, isBrief: true },
        answer: ANSWERS.search,
        // One file of each language is parsed regardless, so that a bad pattern never passes for no match.
        mayHold(text, language, path) {
          const hasWords = words.every((word) => text.includes(word));
          if (hasWords && words.length > 0 && (language === "c" || language === "cpp"))
            for (const line of findMacros(text, words)) macros.push(`${path}:${line}`);
          return tried.size < tried.add(language).size || hasWords;
        },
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
        (answer ?? []).map((match) => ({ path, text: `${path}:${describeSpan(match)}: ${match.text}` })),
      );
      // The parser takes a macro's body for plain text, so no pattern matches there.
      const doubts =
        macros.length > 0 ? [`[Not searched: the macros at ${listSome(macros)}, which have the pattern's words.]`] : [];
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
