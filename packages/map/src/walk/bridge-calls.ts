import { isRunnable, passesControl, type GraphReference, type GraphSymbol } from "@ancalagon/graph/query";
import type { Bridge } from "./account.ts";
import { takeFitting } from "./context.ts";
import type { System } from "./system.ts";
import type { AskModel } from "./touchpoints.ts";

const MOST_CANDIDATES = 12;
const MOST_PROGRAMS = 60;

/** A call is shown with so many lines of its unit above it, where its target is often chosen. */
const LINES_ABOVE = 4;

const ROOM_FOR_CANDIDATES = 3000;

/** A symbol may be reached through a variable because this line names it, or defines it. */
interface Lead {
  readonly id: string;
  readonly path: string;
  readonly line: number;
}

const leadToDefinition = ({ id, path, start_line }: GraphSymbol): Lead => ({ id, path, line: start_line });

/** Returns a function that lists where an unresolved call might lead, the likeliest first. */
function makeLeadFinder({ graph, symbols, getLines }: System): (call: GraphReference) => Lead[] {
  const isUnit = (id: string) => [symbols.get(id)].some((symbol) => symbol && isRunnable(symbol));
  const named = graph.references
    .filter(({ kind, to }) => kind === "use" && to.length === 1 && to.every(isUnit))
    .map(({ from, path, line, to: [id = ""] }) => ({ id, from, path, line }));
  const words = named.flatMap((lead) =>
    [...new Set(getLines(lead.path)[lead.line - 1]?.slice(0, 300).match(/\w+/g))].map((word) => ({ ...lead, word })),
  );
  const [byWord, byUnit, byFile] = [
    Map.groupBy(words, ({ word }) => word),
    Map.groupBy(named, ({ from }) => from),
    Map.groupBy(named, ({ path }) => path),
  ];
  const calls = graph.references.filter((reference) => passesControl(reference) && reference.to.length === 1);
  const callers = Map.groupBy(calls, ({ to }) => to[0]);
  const reached = new Set(graph.references.flatMap(({ to }) => to));
  const orphans = Map.groupBy(
    graph.symbols.filter(({ id, kind, name }) => kind === "function" && name !== "main" && !reached.has(id)),
    ({ path }) => path,
  );
  const programs = graph.symbols
    .filter(({ kind }) => kind === "program")
    .toSorted((a, b) => Number(reached.has(a.id)) - Number(reached.has(b.id)));

  return ({ name, from, path }) => {
    if (["paragraph", "section", "step"].includes(symbols.get(from)?.kind ?? ""))
      return programs
        .filter((program) => program.path !== path)
        .slice(0, MOST_PROGRAMS)
        .map(leadToDefinition);
    const passedIn = [...new Set(callers.get(from)?.map((call) => call.from))].flatMap(
      (caller) => byUnit.get(caller) ?? [],
    );
    const leads = [byWord.get(name), byUnit.get(from), passedIn, byFile.get(path)].flatMap(
      (own) => own?.slice(0, MOST_CANDIDATES) ?? [],
    );
    // A name that is computed, as by getattr, can reach a function that nothing names.
    const mayBeAny = leads.length === 0 || /[([]/.test(name);
    const unnamed = mayBeAny ? (orphans.get(path) ?? []).slice(0, MOST_CANDIDATES).filter(({ id }) => id !== from) : [];
    return [...leads.slice(0, MOST_CANDIDATES), ...unnamed.map(leadToDefinition)];
  };
}

/** Lets a model choose among real symbols for each call that code could not resolve. */
export async function bridgeCalls(system: System, ask: AskModel): Promise<Bridge[]> {
  const open = system.graph.references.filter(
    (reference) => reference.status === "unresolved" && passesControl(reference),
  );
  if (open.length === 0) return [];
  const findLeads = makeLeadFinder(system);

  async function bridge(call: GraphReference): Promise<Bridge[]> {
    const { name, from, path, line } = call;
    const unit = system.symbols.get(from);
    const start_line = unit?.path === path && isRunnable(unit) ? Math.max(unit.start_line, line - LINES_ABOVE) : line;
    const site = [start_line, line].map((first) => ({ path, start_line: first, end_line: line }));
    const [lines] = takeFitting(system, site, Infinity);
    const leads = findLeads(call).map((lead) => ({ ...lead, start_line: lead.line, end_line: lead.line }));
    const shown = takeFitting(system, leads, ROOM_FOR_CANDIDATES);
    const candidates = [...new Set(shown.map(({ id }) => id))];
    if (!lines || candidates.length === 0) return [];
    const show = shown.map((lead) => ({ path: lead.path, start_line: lead.line, end_line: lead.line }));
    const reply = await ask("bridge", { name, ...lines, candidates }, { show });
    const targets = reply.kind === "answered" ? reply.answer.targets.filter(({ id }) => candidates.includes(id)) : [];
    return [...new Map(targets.map(({ id, evidence }) => [id, { path, line, from, name, to: id, evidence }])).values()];
  }

  return (await Promise.all(open.map(bridge))).flat();
}
