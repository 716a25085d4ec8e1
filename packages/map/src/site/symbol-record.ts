import { formatCount, toOneLine } from "@ancalagon/contracts";
import { isSourceFile, type GraphReference, type GraphSymbol } from "@ancalagon/graph/query";
import { isStore, listIndirectAccess } from "../data-access.ts";
import { HOLD_STEPS, type MapIndex } from "../map-index.ts";
import { nameBriefly } from "../names.ts";
import type { Brief, Cut, Link, PieceName, SymbolRecord } from "./records.ts";

/** A page lists no more than this in either direction, and references.csv has the rest. */
const MOST_LINKS = 300;
const MOST_MEMBERS = 400;
const MOST_LINES = 4;
const MOST_GAPS = 10;

/** A file's page lists what lies inside these too. */
const WRAPPERS = new Set(["program", "division", "namespace", "module", "class", "job", "procedure"]);

/** The lists that say most are the last to be cut. */
const WEAK_KINDS = new Set(["use", "move"]);

/** One end of a reference, as seen from the other. */
interface End {
  readonly reference: GraphReference;
  readonly kind: string;
  readonly other: GraphSymbol | undefined;
  readonly via?: string;
}

function toBrief(symbol: GraphSymbol): Brief {
  return {
    id: symbol.id,
    name: nameBriefly(symbol),
    kind: symbol.kind,
    path: isSourceFile(symbol) ? undefined : symbol.path,
  };
}

function groupLinks(ends: readonly End[]): Cut<Link> {
  const getStatus = ({ reference: { by, status } }: End) => (by === "model" ? by : status);
  const groups = Map.groupBy(
    ends,
    (end) => `${end.kind} ${getStatus(end)} ${end.reference.path} ${end.other?.id ?? end.reference.name}`,
  );
  const rank = ([first]: readonly End[]) =>
    Number(WEAK_KINDS.has(first?.kind ?? "")) * 2 + Number(first?.reference.status !== "resolved");
  const items = [...groups.values()]
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, MOST_LINKS)
    .flatMap((own) =>
      own.slice(0, 1).map((end) => {
        const {
          kind,
          other,
          via,
          reference: { name, path, evidence },
        } = end;
        const lines = [...new Set(own.map(({ reference }) => reference.line))];
        return {
          kind,
          status: getStatus(end),
          other: other ? toBrief(other) : name,
          path,
          lines: lines.slice(0, MOST_LINES),
          count: lines.length,
          via,
          evidence,
        };
      }),
    );
  return { items, total: groups.size };
}

function listBelow({ members }: MapIndex, top: GraphSymbol, enters: (symbol: GraphSymbol) => boolean): GraphSymbol[] {
  const visit = (symbol: GraphSymbol): GraphSymbol[] =>
    (members.get(symbol) ?? []).flatMap((member) => [member, ...(enters(member) ? visit(member) : [])]);
  return visit(top);
}

function listEnds(index: MapIndex, subjects: readonly GraphSymbol[]): { incoming: End[]; outgoing: End[] } {
  const { symbols, incoming, outgoing, findKind } = index;
  return {
    incoming: subjects.flatMap((subject) => [
      ...(incoming.get(subject.id) ?? []).map((reference) => ({
        reference,
        kind: findKind(reference, subject),
        other: symbols.get(reference.from),
      })),
      ...listIndirectAccess(index, subject).map(({ reference, via }) => ({
        reference,
        kind: reference.kind,
        other: symbols.get(reference.from),
        via,
      })),
    ]),
    outgoing: subjects
      .flatMap(({ id }) => outgoing.get(id) ?? [])
      .flatMap((reference) => {
        const targets = reference.to.length > 0 ? reference.to.map((id) => symbols.get(id)) : [undefined];
        return targets.map((other) => ({ reference, kind: findKind(reference, other), other }));
      }),
  };
}

/** A file is linked to the other files that its symbols are linked to. */
function listFileEnds(index: MapIndex, file: GraphSymbol): ReturnType<typeof listEnds> {
  const { incoming, outgoing } = listEnds(index, [
    file,
    ...listBelow(index, file, () => true).filter((symbol) => !isStore(symbol)),
  ]);
  const toFiles = (ends: readonly End[]) =>
    ends.flatMap((end) =>
      end.other && end.other.path !== file.path && !isStore(end.other)
        ? { ...end, kind: "file", other: index.symbols.get(end.other.path) }
        : [],
    );
  return { incoming: toFiles(incoming), outgoing: toFiles(outgoing) };
}

/** What the members of a program or a job do to the world outside is shown as its own doing. */
function listWholeEnds(index: MapIndex, whole: GraphSymbol): ReturnType<typeof listEnds> {
  const inside = new Set(listBelow(index, whole, () => true).filter((symbol) => !isStore(symbol)));
  const leaves = ({ kind, other }: End) =>
    !(other && inside.has(other)) && (!WEAK_KINDS.has(kind) || (other && (isStore(other) || other.kind === "screen")));
  return {
    incoming: listEnds(index, [whole]).incoming,
    outgoing: listEnds(index, [whole, ...inside]).outgoing.filter(leaves),
  };
}

function listNotes({ files, gaps, descriptions }: MapIndex, symbol: GraphSymbol): string[] {
  const [file, gap, dropped] = [files.get(symbol.path), gaps.get(symbol.id), descriptions.get(symbol.id)?.dropped];
  const unparsed = (file?.gaps ?? [])
    .filter(({ start_line, end_line }) => start_line <= symbol.end_line && end_line >= symbol.start_line)
    .map(({ start_line, end_line }) => (end_line > start_line ? `${start_line}-${end_line}` : start_line));
  const lines =
    unparsed.length > 0
      ? `: line ${unparsed.slice(0, MOST_GAPS).join(", ")}${unparsed.length > MOST_GAPS ? " and more" : ""}`
      : "";
  const isFaulty = file?.reason !== undefined && (isSourceFile(symbol) || unparsed.length > 0);
  return [
    ...(isFaulty ? [`Code did not understand all of this, because ${file.reason}${lines}.`] : []),
    ...(gap === undefined ? [] : [`This is not described in full: ${gap}.`]),
    ...(dropped
      ? [`${formatCount(dropped, "claim")} of the model's had no true quote of these lines, and so no place here.`]
      : []),
  ];
}

/** Gathers what the page of a symbol shows. `pieces` are those of a file's source. */
export function makeSymbolRecord(
  index: MapIndex,
  symbol: GraphSymbol,
  pieces: readonly PieceName[] = [],
): SymbolRecord {
  const isFile = isSourceFile(symbol);
  const listOwnEnds = HOLD_STEPS.has(symbol.kind) ? listWholeEnds : () => listEnds(index, [symbol]);
  const { incoming, outgoing } = (isFile ? listFileEnds : listOwnEnds)(index, symbol);
  // A program's data items have their section as their page, or they would bury its paragraphs.
  const enters = (member: GraphSymbol) =>
    WRAPPERS.has(member.kind) ||
    (member.kind === "section" && index.parents.get(member)?.name.toUpperCase() === "PROCEDURE");
  const members = listBelow(index, symbol, enters).filter(({ kind }) => kind !== "division" && kind !== "filler");
  const { evidence, rules } = index.descriptions.get(symbol.id) ?? {};
  const toMember = (member: GraphSymbol) => {
    const purpose = index.descriptions.get(member.id)?.purpose;
    return {
      id: member.id,
      name: member.name,
      kind: member.kind,
      line: member.start_line,
      purpose: purpose && toOneLine(purpose, 300),
    };
  };
  return {
    ...toBrief(symbol),
    start_line: symbol.start_line,
    end_line: symbol.end_line,
    around: index
      .listAround(symbol)
      .slice(1, -1)
      .filter(({ kind }) => kind !== "division")
      .toReversed()
      .map((outer) => ({ ...toBrief(outer), name: outer.name })),
    members: { items: members.slice(0, MOST_MEMBERS).map(toMember), total: members.length },
    incoming: groupLinks(incoming),
    outgoing: groupLinks(outgoing),
    purpose: index.findPurpose(symbol),
    evidence,
    rules,
    notes: listNotes(index, symbol),
    file: isFile ? { language: index.files.get(symbol.path)?.language ?? null, pieces } : undefined,
  };
}
