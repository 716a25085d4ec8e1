import {
  isSourceFile,
  qualify,
  type Graph,
  type GraphSymbol,
  type ReferenceKind,
  type TracedReference,
} from "@ancalagon/graph";
import { describeSkipped, listSome, type Hit } from "@ancalagon/tools";
import { describeFault } from "./describe-gaps.ts";
import { describeForeign } from "./parse-files.ts";

const MOST_TARGETS = 4;

const VERBS: Readonly<Record<ReferenceKind, readonly [sure: string, unsure: string]>> = {
  call: ["calls", "call"],
  jump: ["jumps to", "jump to"],
  use: ["uses", "use"],
  import: ["imports", "import"],
  inherit: ["inherits from", "inherit from"],
  transfer: ["transfers to", "transfer to"],
  run: ["runs", "run"],
  read: ["reads", "read"],
  write: ["writes", "write"],
  move: ["moves into", "move into"],
};

/** A data item's groups, and a paragraph's division, would make each line long and tell little. */
export function nameSymbol(symbol: GraphSymbol): string {
  const { kind, name, path, scope, storage } = symbol;
  if (isSourceFile(symbol)) return path;
  if (kind === "macro") return `macro ${name}`;
  if (storage || kind === "file") return name;
  return qualify({
    name,
    scope: kind === "paragraph" || kind === "section" ? scope.filter((part) => !/^PROCEDURE$/i.test(part)) : scope,
  });
}

export const placeSymbol = (symbol: GraphSymbol) =>
  isSourceFile(symbol) ? symbol.path : `${nameSymbol(symbol)} (${symbol.path}:${symbol.start_line})`;

/** Returns the line for a reference. `name` says how its targets are named. */
export function describeReference(
  { reference, from, to, overrides, source, sharesWith }: Omit<TracedReference, "depth">,
  name: (symbol: GraphSymbol) => string,
): Hit {
  const { kind, status, path, line, values, is_open } = reference;
  const [sure, unsure] = VERBS[kind];
  const listNames = (symbols: readonly GraphSymbol[]) => listSome([...new Set(symbols.map(name))], MOST_TARGETS);
  const action = `${status === "possible" ? `may ${unsure}` : sure} ${to.length > 0 ? listNames(to) : reference.name}${source ? ` from ${name(source)}` : ""}`;
  // COPY … REPLACING gives a copybook's item another name in each place.
  const isRenamed = to.length === 1 && to[0]?.storage && to[0].name.toUpperCase() !== reference.name.toUpperCase();
  const notes = [
    ...(status === "resolved" ? [] : [status]),
    ...(isRenamed ? [`as ${reference.name}`] : []),
    ...(values ? [`${reference.name} holds ${listSome(values, MOST_TARGETS * 2)}`] : []),
    ...(is_open ? ["there may be others"] : []),
    ...(sharesWith ? [`shares storage with ${sharesWith.name}`] : []),
    ...(overrides.length > 0 ? [`overridden by ${listNames(overrides)}`] : []),
  ];
  const caller = isSourceFile(from) ? "the file" : nameSymbol(from);
  return { path, text: `${path}:${line}: ${caller} ${action}${notes.length > 0 ? ` [${notes.join("; ")}]` : ""}` };
}

/** Says which files the graph has only a part of, or nothing of. */
export function describeUnparsed({ files }: Graph): string[] {
  const { partly = [], skipped = [] } = Object.groupBy(files, ({ status }) => status);
  const parts = partly.map((file) => `${file.path} (${describeFault(file)})`);
  const foreign = skipped.filter(({ language }) => language === null).map(({ path }) => path);
  const unread = skipped.flatMap(({ path, language, reason: why = "" }) =>
    language === null ? [] : { kind: "unread" as const, path, why },
  );
  return [
    ...(parts.length > 0 ? [`[Parsed only in part: ${listSome(parts)}.]`] : []),
    ...describeSkipped(unread),
    ...(foreign.length > 0 ? [`[Not searched: ${describeForeign(foreign)}.]`] : []),
  ];
}
