import { isManifest, NO_LANGUAGE, type Graph } from "@ancalagon/graph";
import { selectFiles, Where, type SelectOptions, type Skipped } from "@ancalagon/tools";
import { ANSWERS } from "../helper-jobs.ts";
import { parseSettings, type CodeToolOptions } from "../settings.ts";
import { describeFault, describeGaps } from "./describe-gaps.ts";
import { loadGraph } from "./load-graph.ts";
import { parseFiles, type ParsedFiles, type ParserContext } from "./parse-files.ts";

/** The parsers found these in some files, and may have missed something in the `failures`. */
export interface ParserResults<T> {
  readonly found: T;
  readonly failures: Pick<Skipped, "path" | "why">[];
}

/** `read` returns what one file's answer holds, and why that may not be all. */
function gather<A, T>(
  parsed: ParsedFiles<A>,
  read: (answer: A) => { items: T[]; why?: string },
): ParserResults<(T & { readonly path: string })[]> {
  const files = parsed.answers.map(({ path, answer }) => ({ path, ...read(answer) }));
  return {
    found: files.flatMap(({ path, items }) => items.map((item) => ({ path, ...item }))),
    failures: [
      ...parsed.unparsed.map(({ path, why }) => ({ path, why })),
      ...parsed.misread.map(({ path, encoding }) => ({ path, why: `it is not valid ${encoding}` })),
      ...parsed.foreign.map((path) => ({ path, why: NO_LANGUAGE })),
      ...files.flatMap(({ path, why }) => (why === undefined ? [] : { path, why })),
    ],
  };
}

/** Does for a program what `outline` does for a model, in many files at once. It leaves out local variables. */
export async function findDefinitions(ctx: ParserContext, where: Where, options?: CodeToolOptions) {
  const job = { kind: "outline" } as const;
  const parsed = await parseFiles(ctx, parseSettings(options), { ...where, job, answer: ANSWERS.outline });
  return gather(parsed, ({ definitions, gaps }) => ({
    items: definitions.filter(({ isLocal }) => !isLocal),
    why: gaps.length > 0 ? `the parser met syntax errors in ${describeGaps(gaps)}` : undefined,
  }));
}

/** Does for a program what `structural_search` does for a model. */
export async function findMatches(ctx: ParserContext, query: Where & { pattern: string }, options?: CodeToolOptions) {
  const job = { kind: "search", pattern: query.pattern } as const;
  const parsed = await parseFiles(ctx, parseSettings(options), { ...query, job, answer: ANSWERS.search });
  return gather(parsed, (result) => {
    if (!result)
      return { items: [], why: "the pattern is not one whole expression, statement or definition in its language" };
    const { matches, gaps } = result;
    return {
      items: matches,
      why: gaps.length > 0 ? `a macro or a syntax error may hide a match in ${describeGaps(gaps)}` : undefined,
    };
  });
}

/** Makes the graph of some files for a program. The files that say where imports lead are read too, wherever in the roots they are. */
export async function findGraph(
  ctx: ParserContext,
  where: Where,
  options?: CodeToolOptions,
  passes?: SelectOptions["passes"],
): Promise<ParserResults<Graph>> {
  const settings = parseSettings(options);
  const select = async (request: Where) =>
    (await selectFiles(ctx, request, { passes, seconds: settings.limits.seconds })).flatMap(({ files }) => files);
  const selected = await select(where);
  const wanted = new Set(selected.map(({ shown }) => shown));
  const files = [
    ...selected,
    ...(await select({})).filter(({ shown, real }) => isManifest(real.name) && !wanted.has(shown)),
  ];
  const found = await loadGraph(ctx, settings, { files, folderName: ctx.workspace.boundary.base.name });
  const faulty = found.files.filter(({ path, status }) => status !== "parsed" && wanted.has(path));
  const failures = faulty.map((file) => ({ path: file.path, why: describeFault(file) }));
  return { found, failures };
}
