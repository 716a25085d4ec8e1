import { formatCount, Ordinal, Refusal, visible } from "@ancalagon/contracts";
import type { Outline, SymbolDefinition } from "@ancalagon/graph";
import {
  defineTool,
  describeMisread,
  describeSkipped,
  Encoding,
  omittable,
  Path,
  RESULT_LENGTH,
  type Tool,
} from "@ancalagon/tools";
import * as v from "valibot";
import { ANSWERS } from "../helper-jobs.ts";
import { recordCall } from "../record-call.ts";
import type { CodeSettings } from "../settings.ts";
import { describeGaps } from "./describe-gaps.ts";
import { describeSpan } from "./describe-search.ts";
import { parseFiles } from "./parse-files.ts";

/** An outline may take what a model is shown of one result, less some room for the remarks. */
const ROOM = RESULT_LENGTH - 500;

function describeDefinition(definition: SymbolDefinition): string {
  const { kind, name, depth, signature } = definition;
  const start = `${"  ".repeat(depth)}${describeSpan(definition)}:`;
  if (signature.includes(`${kind} ${name}`)) return `${start} ${signature}`;
  return signature.startsWith(name) ? `${start} ${kind} ${signature}` : `${start} ${kind} ${name}\t${signature}`;
}

/** Finds the deepest outline that fits, since the top of a whole file says more than all of its first part. */
function findFittingDepth(definitions: readonly SymbolDefinition[]): number {
  const levels = Map.groupBy(definitions, ({ depth }) => depth);
  let length = 0;
  for (const [depth, level] of [...levels].toSorted(([a], [b]) => a - b)) {
    length += level.reduce((sum, definition) => sum + describeDefinition(definition).length + 1, 0);
    if (length > ROOM && level.length < definitions.length) return Math.max(1, depth);
  }
  return Infinity;
}

function render({ definitions, gaps }: Outline, asked: { depth?: number | null; line?: number | null }): string {
  const { line } = asked;
  const around = line ? definitions.filter((one) => one.start_line <= line && line <= one.end_line) : [];
  const inner = around.findLast(({ start_line, end_line }) => end_line > start_line);
  const isWanted = (one: SymbolDefinition) =>
    !line || around.includes(one) || (inner && one.start_line >= inner.start_line && one.end_line <= inner.end_line);
  const all = definitions.filter((one) => !one.isLocal && isWanted(one));
  const depth = asked.depth ?? findFittingDepth(all);
  const lines = all.filter((one) => one.depth < depth).map(describeDefinition);
  const deeper = `[Not shown: ${formatCount(all.length - lines.length, "deeper definition")}. Give a \`line\` or a \`depth\`.]`;
  return [
    lines.join("\n") || "No definitions were recognised there. Use ripgrep or read_file.",
    ...(lines.length < all.length ? [deeper] : []),
    ...(gaps.length > 0
      ? [`[The parser met syntax errors in ${describeGaps(gaps)}, so definitions may be missing there.]`]
      : []),
  ].join("\n");
}

export function defineOutline(settings: CodeSettings): Tool {
  return defineTool({
    name: "outline",
    description: "List the definitions in one source file, nested, each with its first and last line.",
    effect: "none",
    input: v.object({
      path: Path,
      line: omittable(Ordinal, "Only the definitions around this line, and what the innermost holds"),
      depth: omittable(Ordinal, "How many levels to list; the default is as many as fit"),
      encoding: Encoding,
    }),
    async run(args, ctx) {
      const place = ctx.workspace.existing(args.path, "file");
      const request = { paths: [args.path], encoding: args.encoding, answer: ANSWERS.outline };
      const { answers, unparsed, misread } = await parseFiles(ctx, settings, { ...request, job: { kind: "outline" } });
      if (!answers[0])
        throw new Refusal(`No outline; use ripgrep or read_file. ${describeSkipped(unparsed).join(" ")}`);
      const output = [...describeMisread(misread), visible(render(answers[0].answer, args))].join("\n");
      return recordCall(ctx, [place], args, output);
    },
  });
}
