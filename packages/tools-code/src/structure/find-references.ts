import { formatCount, Ordinal } from "@ancalagon/contracts";
import { isRunnable, passesControl, ReferenceKind, traceReferences } from "@ancalagon/graph";
import type { Graph, GraphReference, GraphSymbol, TracedReference } from "@ancalagon/graph";
import {
  defineTool,
  describeHits,
  describeSkipped,
  describeViews,
  Encoding,
  listSome,
  listViewed,
  omittable,
  Path,
  selectFiles,
} from "@ancalagon/tools";
import type { Hit, Tool } from "@ancalagon/tools";
import * as v from "valibot";
import { recordFound } from "../record-call.ts";
import type { CodeSettings } from "../settings.ts";
import { describeReference, describeUnparsed, nameSymbol, placeSymbol } from "./describe-references.ts";
import { addMembers, findSubjects } from "./find-subjects.ts";
import { listSearched } from "./list-searched.ts";
import { refuseForeign } from "./parse-files.ts";
import { loadGraph } from "./load-graph.ts";

const MOST_DEPTH = 20;

const Arguments = v.object({
  name: v.pipe(
    v.string(),
    v.trim(),
    v.regex(/[^.:\s]/, "must be a name"),
    v.description('Such as "parse", "Lexer.parse", "src/a.c#parse" for the one in that file, or a file\'s path'),
  ),
  paths: omittable(v.array(Path), "Only references in these files or folders; the default is all"),
  direction: omittable(v.picklist(["in", "out"]), '"in" for callers, the default, or "out" for callees'),
  depth: omittable(v.pipe(Ordinal, v.maxValue(MOST_DEPTH)), "How many steps to follow; the default is 1"),
  kinds: omittable(v.array(ReferenceKind), "Only these kinds of reference; the default is all"),
  encoding: Encoding,
});
type Arguments = v.InferOutput<typeof Arguments>;

const findMissing = ({ missing }: Graph, args: Arguments) =>
  missing.filter(({ name }) => name === args.name.toUpperCase());

/** Lists the sites that have the name, but that the graph could not tie to one of the subjects. */
function findNamesakes(
  graph: Graph,
  args: Arguments,
  subjects: readonly GraphSymbol[],
  traced: readonly TracedReference[],
) {
  const written = [args.name, args.name.split(/::|\./).at(-1)];
  const names = new Set(subjects.length > 0 ? subjects.map(({ name }) => name) : written);
  // A member that is missing is also named through variables, and in any letter case.
  const places = new Set(
    findMissing(graph, args).flatMap(({ named_at }) => named_at.map(({ path, line }) => `${line} ${path}`)),
  );
  const isMember = ({ path, line, name, values = [name] }: GraphReference) =>
    places.size > 0 &&
    places.has(`${line} ${path}`) &&
    values.some((value) => value.toUpperCase() === args.name.toUpperCase());
  const listed = new Set(traced.map(({ reference }) => reference));
  const symbols = new Map(graph.symbols.map((symbol) => [symbol.id, symbol]));
  const isOpen = (one: GraphReference) =>
    one.status !== "resolved" &&
    (names.has(one.name) || isMember(one)) &&
    !listed.has(one) &&
    (!args.kinds?.length || args.kinds.includes(one.kind));
  return graph.references.filter(isOpen).flatMap((reference) => {
    const from = symbols.get(reference.from);
    return from ? { reference, from, to: reference.to.flatMap((id) => symbols.get(id) ?? []), overrides: [] } : [];
  });
}

/** Says what was looked for, and what was not found. */
function describeSubjects(
  graph: Graph,
  args: Arguments,
  subjects: readonly GraphSymbol[],
  traced: readonly TracedReference[],
): string[] {
  const parsed = formatCount(graph.files.filter(({ status }) => status !== "skipped").length, "parsed file");
  const missing = findMissing(graph, args).map(({ kind }) => ` It is a missing ${kind}.`);
  if (subjects.length === 0) return [`No definition of ${args.name} in ${parsed}.${missing.join("")}`];
  const definitions = subjects.map(
    (symbol) => (symbol.kind === "macro" ? "" : `${symbol.kind} `) + placeSymbol(symbol),
  );
  const isOut = args.direction === "out";
  const heading = `References ${isOut ? "from" : "to"} ${listSome(definitions)}:`;
  const isAboutCalls = subjects.some(isRunnable) && (!args.kinds?.length || args.kinds.includes("call"));
  const hasCalls = traced.some(({ reference }) => passesControl(reference));
  if (hasCalls || (traced.length > 0 && !isAboutCalls)) return [heading];
  const absent = isAboutCalls ? (isOut ? "callees" : "callers") : "references";
  const blind = isOut ? 0 : graph.references.filter((one) => passesControl(one) && one.status === "unresolved").length;
  const doubt =
    blind > 0
      ? ` They have ${formatCount(blind, "call")} whose target code cannot tell, such as through a pointer.`
      : "";
  return [
    heading,
    `No ${absent} in ${args.paths?.length ? "those paths, of " : ""}${parsed}.${doubt} Strings, comments and #if 0 are not searched.`,
  ];
}

/** Returns the references that a call asks for, wherever they lie. */
function trace(graph: Graph, args: Arguments, subjects: readonly GraphSymbol[]) {
  const options = { depth: args.depth ?? undefined, kinds: args.kinds?.length ? args.kinds : undefined };
  if (args.direction === "out")
    return { all: traceReferences(graph, addMembers(graph, subjects), { ...options, direction: "out" }), open: [] };
  const traced = traceReferences(graph, subjects, options);
  const open = findNamesakes(graph, args, subjects, traced);
  // Whoever uses a macro that has such a site makes that call too.
  const macros = open.map(({ from }) => from).filter(({ kind }) => kind === "macro");
  return { all: macros.length > 0 ? traceReferences(graph, [...subjects, ...macros], options) : traced, open };
}

function describeTrace(graph: Graph, args: Arguments, isWanted: (path: string) => boolean, settings: CodeSettings) {
  const subjects = findSubjects(graph, args.name, isWanted, settings.languages);
  const isOut = args.direction === "out";
  const { all, open } = trace(graph, args, subjects);
  const referring = new Set(graph.references.filter(passesControl).map(({ from }) => from));
  const isConstant = ({ to }: TracedReference) =>
    isOut && to.length > 0 && to.every(({ kind, id }) => kind === "macro" && !referring.has(id));
  const near = all.filter(({ reference }) => isWanted(reference.path));
  // A move's line names its source too.
  const sources = new Set(
    near.flatMap(({ reference: { path, line, source } }) => (source ? `${path}:${line} ${source}` : [])),
  );
  const isRepeat = ({ reference: { kind, path, line, to } }: TracedReference) =>
    kind === "use" && sources.has(`${path}:${line} ${to[0]}`);
  const [traced, namesakes] = [
    near.filter((one) => !isConstant(one) && !isRepeat(one)),
    open.filter(({ reference }) => isWanted(reference.path)),
  ];
  const name = isOut || subjects.filter(({ kind }) => kind !== "prototype").length > 1 ? placeSymbol : nameSymbol;
  const heading = (text: string): Hit => ({ path: "", text });
  const levels = [...Map.groupBy(traced, ({ depth }) => depth)].flatMap(([depth, level]) => [
    ...(depth > 1 ? [heading(`At depth ${depth}:`)] : []),
    ...level.map((one) => describeReference(one, name)),
  ]);
  const others =
    namesakes.length > 0
      ? [heading("Other sites of that name:"), ...namesakes.map((one) => describeReference(one, placeSymbol))]
      : [];
  const hits = [
    ...describeSubjects(graph, args, subjects, traced).map(heading),
    ...(subjects.length > 0 ? [...levels, ...others] : [...others, ...levels]),
  ];
  const outside = all.length + open.length - near.length - namesakes.length;
  const constants = [...new Set(near.filter(isConstant).map(({ reference }) => reference.name))];
  return {
    hits: [...new Map(hits.map((hit) => [hit.text, hit])).values()],
    remarks: [
      ...(outside > 0 ? [`[Not shown: ${formatCount(outside, "reference")} outside \`paths\`.]`] : []),
      ...(constants.length > 0 ? [`[It also uses macros that call nothing: ${listSome(constants)}.]`] : []),
    ],
  };
}

export function defineFindReferences(settings: CodeSettings): Tool {
  return defineTool({
    name: "find_references",
    description:
      "Find what calls, uses, imports or inherits a symbol, or what it calls, by each language's rules. Gives path:line and the " +
      'enclosing symbol of each. "possible" is a match by name, or a call that only some builds make. With a depth, it follows a COBOL item\'s moves.',
    effect: "none",
    whenCut: "To get less, give a scope in the name, or narrow paths, kinds or depth.",
    input: Arguments,
    async run(args, ctx) {
      const { workspace } = ctx;
      const named = await selectFiles(ctx, { paths: args.paths });
      // A name is resolved against more than the paths in which its references are looked for.
      const context = args.paths?.length
        ? await selectFiles(ctx, { paths: listSearched(workspace, ...args.paths) })
        : [];
      const selections = [...named, ...context];
      const files = [...new Map(selections.flatMap((one) => one.files).map((file) => [file.shown, file])).values()];
      const wanted = new Set(named.flatMap((one) => one.files).map(({ shown }) => shown));
      const graph = await loadGraph(ctx, settings, {
        files,
        folderName: workspace.boundary.base.name,
        encoding: args.encoding,
      });
      const skipped = [...new Map(selections.flatMap((one) => one.skipped).map((one) => [one.path, one])).values()];
      const foreign = new Set(graph.files.flatMap(({ path, language }) => (language === null ? path : [])));
      const viewed = listViewed(
        workspace,
        files.filter(({ shown }) => foreign.has(shown)),
      );
      const gaps = [...describeSkipped(skipped), ...describeViews(viewed)];
      if (foreign.size > 0 && foreign.size === graph.files.length) throw refuseForeign([...foreign], gaps);
      const { hits, remarks } = describeTrace(graph, args, (path) => wanted.has(path), settings);
      const places = selections.map(({ place }) => place);
      recordFound(ctx, places, args, [...hits, ...remarks.map((text) => ({ path: "", text }))]);
      return describeHits(hits, [...remarks, ...describeUnparsed(graph), ...gaps]);
    },
  });
}
