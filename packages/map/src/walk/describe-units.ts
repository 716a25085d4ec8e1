import { formatNumber, toOneLine } from "@ancalagon/contracts";
import { orderBottomUp, type GraphSymbol } from "@ancalagon/graph/query";
import type { AskReply } from "@ancalagon/traversal";
import { nameBriefly } from "../names.ts";
import type { Description, Gap } from "./account.ts";
import { listDefinitions, measureLines, readCommentAbove, takeFitting } from "./context.ts";
import { LONGEST_PURPOSE, summarize } from "./summarize.ts";
import { listNumbers, LONGEST_LINE, toRanges, type Lines, type System } from "./system.ts";
import type { AskModel } from "./touchpoints.ts";

/** A unit with more characters than this is described in parts. */
const PART_LENGTH = 12_000;

/** Definitions may take this share of a part's own length, or this many characters if that is more. */
const DEFINITION_SHARE = 0.5;
const LEAST_DEFINITION_ROOM = 1200;

const MOST_CALLEE_HINTS = 40;

/** Each round costs a pass, so a deeper call graph has several levels in one. */
const MOST_ROUNDS = 100;

const NOT_SHOWN = `its lines could not be read, or are longer than ${formatNumber(LONGEST_LINE)} characters`;

/** Cuts a unit's lines into parts, between lines. */
function splitParts(lines: readonly string[], ranges: readonly Lines[]): { ranges: Lines[]; length: number }[] {
  const parts: { numbers: number[]; length: number }[] = [];
  for (const number of ranges.flatMap(listNumbers)) {
    const length = measureLines(lines.slice(number - 1, number));
    const last = parts.at(-1);
    if (last && last.length + length <= PART_LENGTH) {
      last.numbers.push(number);
      last.length += length;
    } else parts.push({ numbers: [number], length });
  }
  return parts.map(({ numbers, length }) => ({ ranges: toRanges(numbers), length }));
}

/** Returns the last line above a unit that belongs to another symbol. */
function findLineBefore({ edgesIn }: System, { path, start_line }: GraphSymbol): number {
  let line = start_line - 1;
  while (line > 0 && !edgesIn.get(path)?.has(line)) line--;
  return line;
}

/** Drops, and counts, each claim that quotes none of these places. In a shared ask, it is about another unit. */
function keepOwnClaims(answer: Omit<Description, "id">, places: readonly (Lines & { path: string })[]) {
  const isOwn = ({ path, start_line, end_line }: Lines & { path: string }) =>
    places.some(
      (place) =>
        place.path === path.replace(/^\.\//, "") && place.start_line <= end_line && start_line <= place.end_line,
    );
  const [evidence, rules] = [answer.evidence.filter(isOwn), answer.rules.filter((rule) => isOwn(rule.evidence))];
  const foreign = answer.evidence.length - evidence.length + answer.rules.length - rules.length;
  return { ...answer, evidence, rules, dropped: (answer.dropped ?? 0) + foreign };
}

/** Describes every unit after those that it calls. The units of a cycle go out together. */
export async function describeUnits(system: System, ask: AskModel): Promise<{ units: Description[]; gaps: Gap[] }> {
  const described = new Map<GraphSymbol, Description>();
  const gaps = new Map<GraphSymbol, Gap>();
  const noteGap = (unit: GraphSymbol, reason: string) => void gaps.set(unit, { id: unit.id, kind: unit.kind, reason });

  function askAboutParts(unit: GraphSymbol) {
    const [name, { path }, lines] = [nameBriefly(unit), unit, system.getLines(unit.path)];
    const callees = (system.callees.get(unit) ?? []).filter((callee) => callee !== unit);
    const rests_on = callees.flatMap((callee) =>
      (system.ownLines.get(callee) ?? []).map((range) => ({ path: callee.path, ...range })),
    );
    // A comment above a unit is only a hint, so that a new header in its file asks nothing.
    const comment = readCommentAbove(lines, unit.start_line, findLineBefore(system, unit));
    const known = callees.flatMap((callee) => {
      const purpose = described.get(callee)?.purpose;
      return purpose === undefined ? [] : `${nameBriefly(callee)}: ${toOneLine(purpose, LONGEST_PURPOSE)}`;
    });
    const hints = [
      ...(/\p{L}{3}/u.test(comment) ? [`Above ${name} stands: ${comment}`] : []),
      ...known.slice(0, MOST_CALLEE_HINTS),
    ];
    const parts = splitParts(lines, system.ownLines.get(unit) ?? []);
    return parts.flatMap(({ ranges: [first, ...rest], length }, index) => {
      if (!first) return [];
      const used = listDefinitions(system, unit, { ...first, end_line: (rest.at(-1) ?? first).end_line });
      const show = takeFitting(system, used, Math.max(LEAST_DEFINITION_ROOM, length * DEFINITION_SHARE));
      const part = parts.length > 1 ? `${index + 1} of ${parts.length}` : undefined;
      const input = { name, path, ...first, continues: rest.length > 0 ? rest : undefined, part };
      const places = [{ path, start_line: unit.start_line, end_line: unit.end_line }, ...show];
      return ask("describe", input, { show, hints, rests_on }).then((reply) =>
        reply.kind === "answered" ? { ...reply, answer: keepOwnClaims(reply.answer, places) } : reply,
      );
    });
  }

  async function describe(unit: GraphSymbol): Promise<void> {
    const replies = await Promise.all(askAboutParts(unit));
    const answers = replies.flatMap((reply) => (reply.kind === "answered" ? reply.answer : []));
    const failed = replies.find((reply) => reply.kind === "unanswered");
    if (answers.length === 0) return noteGap(unit, failed?.reason ?? NOT_SHOWN);
    if (failed) noteGap(unit, `only ${answers.length} of its ${replies.length} parts are described: ${failed.reason}`);
    else if (
      system
        .getLines(unit.path)
        .slice(unit.start_line - 1, unit.end_line)
        .some(({ length }) => length > LONGEST_LINE)
    )
      noteGap(unit, `some of ${NOT_SHOWN}`);
    const purposes = answers.map(({ purpose }) => purpose);
    const whole: AskReply<string> | undefined =
      replies.length > 1
        ? await summarize(ask, { name: nameBriefly(unit), kind: `long ${unit.kind}`, holds: purposes })
        : undefined;
    const dropped = answers.reduce((sum, answer) => sum + (answer.dropped ?? 0), 0);
    if (!gaps.has(unit) && answers.every(({ evidence, rules }) => evidence.length + rules.length === 0))
      noteGap(unit, "no quote of its own lines backs its purpose");
    described.set(unit, {
      id: unit.id,
      purpose: whole?.kind === "answered" ? whole.answer : purposes.join(" "),
      evidence: answers.flatMap(({ evidence }) => evidence),
      rules: answers.flatMap(({ rules }) => rules),
      dropped: dropped > 0 ? dropped : undefined,
    });
  }

  const order = new Map(system.graph.symbols.map((symbol, index) => [symbol, index]));
  const levels = orderBottomUp(system.graph);
  const rounds = Map.groupBy(levels, (_, index) => Math.floor(index * Math.min(1, MOST_ROUNDS / levels.length)));
  for (const round of rounds.values()) {
    // Neighbours use the same definitions, so they are best asked together.
    const units = round.flat().flatMap(({ symbols }) => symbols);
    await Promise.all(units.toSorted((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)).map(describe));
  }
  const { symbols } = system.graph;
  return {
    units: symbols.flatMap((symbol) => described.get(symbol) ?? []),
    gaps: symbols.flatMap((symbol) => gaps.get(symbol) ?? []),
  };
}
