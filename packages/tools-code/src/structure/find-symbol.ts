import { counted } from "@ancalagon/contracts";
import {
  defineTool,
  describeHits,
  describeMisread,
  describeSkipped,
  Encoding,
  recordSearch,
  someOf,
  Where,
  type Hit,
  type Tool,
  type ToolContext,
} from "@ancalagon/tools";
import * as v from "valibot";
import { ANSWERS } from "../helper-jobs.ts";
import type { Definition, Outline } from "../syntax/definition.ts";
import { describeForeign, describeSpan, inquire, type Findings, type Settings } from "./parse-files.ts";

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

function isCalled({ scope, name }: Definition, wanted: readonly string[], ignoresCase: boolean): boolean {
  const dotted = (parts: readonly string[]) => parts.join(".").replaceAll("::", ".");
  const spell = (parts: readonly string[]) => (ignoresCase ? dotted(parts).toLowerCase() : dotted(parts));
  return `.${spell([...scope, name])}`.endsWith(`.${spell(wanted)}`);
}

function hitsFor({ answers }: Findings<Outline>, wanted: readonly string[], anyCase: boolean): Hit[] {
  return answers
    .flatMap(({ file, language, answer }) => {
      const ignoresCase = anyCase || (typeof language !== "string" && language.ignore_case);
      return answer.definitions.filter((one) => isCalled(one, wanted, ignoresCase)).map((one) => ({ file, ...one }));
    })
    .toSorted((a, b) => Number(a.isLocal) - Number(b.isLocal))
    .map((one) => {
      const kind = one.isLocal ? `local ${one.kind}` : one.kind;
      const [path, name] = [one.file.shown, [...one.scope, one.name].join(".")];
      return { path, text: `${path}:${describeSpan(one)}: ${kind} ${name}\t${one.signature}` };
    });
}

function whenAbsent(findings: Findings<Outline>, wanted: readonly string[]): string[] {
  if (findings.searched === 0) return ["Nothing was searched."];
  const others = hitsFor(findings, wanted.slice(-1), true).map(({ text }) => text);
  const mentions = findings.answers.map(({ file }) => file.shown);
  return [
    `No definition of ${wanted.join(".")} in ${counted(findings.searched, "file")} that this tool can parse.`,
    ...(others.length > 0 ? ["In another scope or letter case:", ...others] : []),
    ...(others.length === 0 && mentions.length > 0
      ? [`[The text occurs in ${someOf(mentions)}; ripgrep shows where.]`]
      : []),
  ];
}

async function find(args: v.InferOutput<typeof Arguments>, ctx: ToolContext, settings: Settings): Promise<string> {
  const wanted = args.name.split(/::|\./).filter(Boolean);
  const name = wanted.at(-1) ?? "";
  const findings = await inquire(ctx, settings, {
    ...args,
    answer: ANSWERS.outline,
    takes: (language) => language,
    mayHold: (text) => text.toLowerCase().includes(name.toLowerCase()),
    jobFor: (text, language) => ({ kind: "outline", text, language, name }),
  });
  const hits = hitsFor(findings, wanted, false);
  const doubtful = findings.answers.filter(({ answer }) => answer.hasErrors).map(({ file }) => file.shown);
  const output = describeHits(hits, [
    ...(hits.length === 0 ? whenAbsent(findings, wanted) : []),
    ...describeMisread(findings.misread),
    ...(doubtful.length > 0 ? [`[Syntax errors may hide one, or cut its lines short, in ${someOf(doubtful)}.]`] : []),
    ...(findings.foreign.length > 0 ? [`[Not searched: ${describeForeign(findings.foreign)}.]`] : []),
    ...describeSkipped(findings.skipped),
  ]);
  for (const place of findings.places) recordSearch(ctx.workspace, place, { tool: ctx.tool, ...args }, output);
  return output;
}

export function findSymbol(settings: Settings): Tool {
  return defineTool({
    name: "find_symbol",
    description:
      "Find where a function, class, type, field, constant or COBOL paragraph or item is defined. " +
      "Gives path:first-last line of each definition. For uses of a name, search its text instead.",
    effect: "none",
    input: Arguments,
    run: (args, ctx) => find(args, ctx, settings),
  });
}
