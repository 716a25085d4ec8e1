import { formatCount } from "@ancalagon/contracts";
import { isCalled, qualify, type Outline } from "@ancalagon/graph";
import { defineTool, Encoding, listSome, Where, type Hit, type Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { ANSWERS } from "../helper-jobs.ts";
import { recordFound } from "../record-call.ts";
import type { CodeSettings } from "../settings.ts";
import { listGaps } from "./describe-gaps.ts";
import { describeSearch, describeSpan } from "./describe-search.ts";
import { parseFiles, type ParsedFiles } from "./parse-files.ts";

const Arguments = v.object({
  name: v.pipe(
    v.string(),
    v.trim(),
    v.regex(/[^.:\s]/, "must be a name"),
    v.description('Such as "parse", or "Lexer.parse" for one in Lexer'),
  ),
  ...Where.entries,
  encoding: Encoding,
});

function listHits({ answers }: ParsedFiles<Outline>, wanted: readonly string[], anyCase: boolean): Hit[] {
  return answers
    .flatMap(({ path, language, answer }) => {
      const ignoresCase = anyCase || (typeof language !== "string" && language.ignore_case);
      return answer.definitions
        .filter((one) => isCalled(one, wanted.join("."), ignoresCase))
        .map((one) => ({ path, ...one }));
    })
    .toSorted((a, b) => Number(a.isLocal) - Number(b.isLocal))
    .map(({ path, ...one }) => {
      const title = `${one.isLocal ? "local " : ""}${one.kind} ${qualify(one)}`;
      return { path, text: `${path}:${describeSpan(one)}: ${title}\t${one.signature}` };
    });
}

function describeAbsence(parsed: ParsedFiles<Outline>, wanted: readonly string[]): string[] {
  const absent = `No definition of ${wanted.join(".")} in ${formatCount(parsed.searched, "file")} that this tool can parse.`;
  const others = listHits(parsed, wanted.slice(-1), true).map(({ text }) => text);
  if (others.length > 0) return [absent, "In another scope or letter case:", ...others];
  const mentions = parsed.answers.map(({ path }) => path);
  return mentions.length > 0 ? [absent, `[The text occurs in ${listSome(mentions)}; ripgrep shows where.]`] : [absent];
}

export function defineFindSymbol(settings: CodeSettings): Tool {
  return defineTool({
    name: "find_symbol",
    description:
      "Find where a function, class, type, field, constant, COBOL paragraph or item, job step or transaction is defined. " +
      "Gives path:first-last line of each definition.",
    effect: "none",
    input: Arguments,
    async run(args, ctx) {
      const wanted = args.name.split(/::|\./).filter(Boolean);
      const name = wanted.at(-1) ?? "";
      const mayHold = (text: string) => text.toLowerCase().includes(name.toLowerCase());
      const job = { kind: "outline", name } as const;
      const parsed = await parseFiles(ctx, settings, { ...args, job, answer: ANSWERS.outline, mayHold });
      const faulty = listGaps(parsed.answers);
      const doubts = faulty ? [`[Syntax errors may hide one, or cut its lines short, in ${faulty}.]`] : [];
      const hits = listHits(parsed, wanted, false);
      const mentions = parsed.answers.map(({ path }) => ({ path, text: path }));
      const near = () => [...listHits(parsed, wanted.slice(-1), true), ...mentions];
      recordFound(ctx, parsed.places, args, hits.length > 0 ? hits : near());
      return describeSearch(parsed, hits, describeAbsence(parsed, wanted), doubts);
    },
  });
}
