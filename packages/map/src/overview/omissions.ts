import { isRunnable } from "@ancalagon/graph/query";
import { listEntryPoints } from "../entry-points.ts";
import type { MapIndex } from "../map-index.ts";
import { linkToFolder, linkToSymbol } from "../site/records.ts";
import { nameCall } from "../walk/account.ts";
import { SAID, takeSome, toLine, toSymbol, type Listing } from "./listing.ts";

/** Lists what is named but not in the folder. */
export function listMissing({ map: { graph } }: MapIndex): Listing[] {
  const members = graph.missing.toSorted((a, b) => Number(a.is_system) - Number(b.is_system));
  const named = new Set(members.map(({ name }) => name));
  const imports = graph.references.filter(
    ({ kind, status, name }) => kind === "import" && status === "external" && !named.has(name),
  );
  return [
    {
      key: "missing",
      title: "Missing members",
      note: "These are named, but are not in the folder.",
      columns: ["Name", "Kind", "Named at"],
      rows: members.map(({ name, kind, is_system, named_at }) => [
        name,
        is_system ? `${kind}, from the system` : kind,
        takeSome(named_at.map(({ path, line }) => toLine(path, line))),
      ]),
    },
    {
      key: "outside imports",
      title: "Imported from outside the folder",
      columns: ["Name", "Imports", "First at"],
      rows: [...Map.groupBy(imports, ({ name }) => name)]
        .toSorted((a, b) => b[1].length - a[1].length)
        .map(([name, own]) => [name, own.length, own.slice(0, 1).map(({ path, line }) => toLine(path, line))]),
    },
  ];
}

/** These run when their turn comes, or when the language says, so to be named by nothing does not make them unused. */
const RUN_UNNAMED = new Set(["paragraph", "section", "step", "constructor", "destructor", "operator"]);

export function listUnused({ map: { graph }, symbols, incoming, findPurpose }: MapIndex): Listing {
  const entries = new Set(listEntryPoints(graph));
  const unnamed = graph.symbols.filter(
    (symbol) =>
      isRunnable(symbol) &&
      !RUN_UNNAMED.has(symbol.kind) &&
      !entries.has(symbol) &&
      !symbol.overrides?.length &&
      !/^__\w+__$/.test(symbol.name) &&
      (incoming.get(symbol.id) ?? []).every(({ from }) => from === symbol.id),
  );
  return {
    key: "unused",
    title: "Used by nothing in the folder",
    note: "Each is dead, or is called from outside, or in a way that code could not follow.",
    columns: ["Name", "Kind", "Defined at", SAID],
    rows: [...graph.unused.flatMap((id) => symbols.get(id) ?? []), ...unnamed].map((symbol) => [
      [toSymbol(symbol)],
      symbol.kind,
      [toLine(symbol.path, symbol.start_line)],
      { said: findPurpose(symbol) },
    ]),
  };
}

/** Lists all that was not read, not parsed, not resolved or not described. */
export function listNotUnderstood({ map: { graph, leftOut, described }, symbols }: MapIndex): Listing[] {
  const { partly = [], skipped = [] } = Object.groupBy(graph.files, ({ status }) => status);
  const toFile = (path: string) => [{ text: path, href: linkToSymbol(path) }];
  const reasons = [
    [leftOut.ignored, "a .gitignore lists it"],
    [leftOut.excluded, "it is excluded, or hidden by default"],
    [leftOut.passed_over, "it is a link, node_modules or the like"],
    [leftOut.not_entered, "it is a view, which can be given a map of its own"],
  ] as const;
  const unresolved = graph.references.filter(
    (reference) => reference.status === "unresolved" && reference.kind !== "use",
  );
  const bridged = Map.groupBy(described?.account.bridges ?? [], nameCall);
  return [
    {
      key: "not described",
      title: "Not described",
      columns: ["Name", "Kind", "Why"],
      rows: (described?.account.gaps ?? []).map(({ id, kind, reason }) => {
        const symbol = kind === "folder" ? undefined : symbols.get(id);
        return [
          [symbol ? toSymbol(symbol) : { text: id, href: kind === "folder" ? linkToFolder(id) : undefined }],
          kind,
          reason,
        ];
      }),
    },
    {
      key: "partly parsed",
      title: "Parsed only in part",
      columns: ["File", "Why", "Lines"],
      rows: partly.map(({ path, reason = "", gaps }) => [
        toFile(path),
        reason,
        takeSome(
          gaps
            .map(({ start_line, end_line }) => toLine(path, start_line, end_line))
            .map(({ text, href }) => ({ text: text.slice(path.length + 1), href })),
        ),
      ]),
    },
    {
      key: "unresolved",
      title: "References that code could not follow",
      columns: ["Name", "In", "At", "A model's guess"],
      rows: unresolved.map(({ name, from, path, line }) => [
        name,
        [symbols.get(from)].flatMap((symbol) => (symbol ? toSymbol(symbol) : [])),
        [toLine(path, line)],
        (bridged.get(nameCall({ path, line, name })) ?? []).flatMap(({ to }) => symbols.get(to) ?? []).map(toSymbol),
      ]),
    },
    {
      key: "left out",
      title: "Not read",
      columns: ["Path", "Why"],
      rows: [
        ...skipped
          .toSorted((a, b) => Number(a.language === null) - Number(b.language === null))
          .map(({ path, reason = "" }) => [path, reason]),
        ...leftOut.not_derived.map(({ path, reason }) => [path, reason]),
        ...reasons.flatMap(([paths, reason]) => paths.map((path) => [path, reason])),
      ],
    },
  ];
}
