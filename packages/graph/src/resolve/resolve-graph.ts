import type { Link, LinkedFiles, Target } from "../languages/added.ts";
import { describeLanguage, isAdded, nameLanguage, type Language } from "../languages/index.ts";
import type { Semantics } from "../languages/language.ts";
import type { Graph, GraphFile, GraphReference, GraphSymbol } from "../query/graph.ts";
import { qualify } from "../query/kinds.ts";
import { mergeRanges, type LineRange, type SymbolDefinition } from "../read/definition.ts";
import type { Facts, Site } from "../read/facts.ts";
import { Evaluator } from "./evaluator.ts";
import { addTo } from "../maps.ts";
import { basename, Folder } from "./folder.ts";
import { findImplementations, findOverrides } from "./inheritance.ts";
import { Namesakes } from "./namesakes.ts";
import { Program } from "./program.ts";
import { Targets, type Resolution } from "./targets.ts";

/** This is what became of one file. One with no `facts` or `text` was skipped, and any other with a `reason` was read in part. */
export interface ReadFile {
  readonly path: string;
  readonly language?: Language;
  readonly facts?: Facts;
  /** A file in an add-on's language has this in place of facts. */
  readonly text?: string;
  readonly reason?: string;
  /** The reason is about these lines. */
  readonly gaps?: readonly LineRange[];
  /** This is the text of a file for which `isManifest` is true. */
  readonly manifest?: string;
}

type Symbols = Map<Target, GraphSymbol>;

/** This is what facts and an add-on's files have in common. */
type Content = Pick<Facts, "lines" | "definitions" | "gaps" | "reason">;

const rank = ({ kind }: SymbolDefinition) => ["macro", "prototype"].indexOf(kind);

/** Gives a file and its definitions their symbols. Of twins, macros and prototypes are numbered last. */
function addSymbols(symbols: Symbols, path: string, content: Content | undefined): void {
  const lines = Math.max(content?.lines ?? 0, 1);
  symbols.set(path, { id: path, kind: "file", name: basename(path), scope: [], path, start_line: 1, end_line: lines });
  const definitions = content?.definitions.filter(({ isLocal }) => !isLocal) ?? [];
  const counts = new Map<string, number>();
  const ids = new Map<SymbolDefinition, string>();
  for (const definition of definitions.toSorted((a, b) => rank(a) - rank(b))) {
    const id = `${path}#${qualify(definition)}`;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    ids.set(definition, count === 1 ? id : `${id}~${count}`);
  }
  for (const definition of definitions) {
    const { kind, name, scope, start_line, end_line } = definition;
    symbols.set(definition, { id: ids.get(definition) ?? path, kind, name, scope, path, start_line, end_line });
  }
}

function describeFile(
  { path, language, reason, gaps: more = [] }: ReadFile,
  content: Content | undefined,
  label: string | undefined,
): GraphFile {
  const name = label ?? (language ? nameLanguage(language) : null);
  if (!content) return { path, language: name, lines: 0, status: "skipped", reason, gaps: [] };
  const gaps = mergeRanges([...content.gaps, ...more]);
  const why = [content.gaps.length > 0 && "the parser met syntax errors", reason, content.reason]
    .filter(Boolean)
    .join(", and ");
  const file = { path, language: name, lines: content.lines };
  return why === "" ? { ...file, status: "parsed", gaps } : { ...file, status: "partly", reason: why, gaps };
}

function linkAdded(files: readonly ReadFile[]): LinkedFiles[] {
  const paths = files.map(({ path }) => path);
  const sources = files.flatMap(({ path, language, text }) =>
    language && isAdded(language) && text !== undefined ? { path, language, text } : [],
  );
  return [...Map.groupBy(sources, ({ language }) => language.link)].map(([link, own]) => link(own, paths));
}

function openPrograms(files: readonly ReadFile[], folderName: string): Program[] {
  const paths = files.map(({ path }) => path);
  const families = new Map<Semantics, [string, Facts][]>();
  for (const { path, language, facts } of files) {
    if (language && !isAdded(language) && facts) addTo(families, describeLanguage(language).semantics, [path, facts]);
  }
  return [...families].map(([semantics, members]) => {
    const manifests = files.flatMap(({ path, manifest }) =>
      manifest !== undefined && semantics.manifests?.test(basename(path)) ? [[path, manifest] as const] : [],
    );
    return new Program(semantics, new Folder(folderName, paths, new Map(members), new Map(manifests)));
  });
}

function toReference(link: Link, path: string, listIds: (targets: readonly Target[]) => string[]): GraphReference {
  const { kind, from: holder, name, line, status, to, source, ...rest } = link;
  const [from = path] = listIds([holder]);
  const origin = source && { source: listIds([source])[0] };
  return { kind, from, name, path, line, status, to: listIds(to), by: "code", ...origin, ...rest };
}

/** Joins the facts of a folder's files into its graph. `folderName` is the name of the folder at which their paths start. */
export function resolveGraph(files: readonly ReadFile[], folderName = ""): Graph {
  const symbols: Symbols = new Map();
  const linked = linkAdded(files);
  const added = new Map(linked.flatMap((one) => one.files).map((file) => [file.path, file]));
  const findContent = ({ path, facts }: ReadFile) => facts ?? added.get(path);
  for (const file of files) addSymbols(symbols, file.path, findContent(file));
  const listIds = (targets: readonly Target[]) =>
    targets.map((target) => symbols.get(target)?.id).filter((id) => id !== undefined);
  const references = new Map<string, GraphReference[]>();
  const labels = new Map<string, string | undefined>();
  const namesakes = new Namesakes(symbols);

  function add(
    path: string,
    site: Pick<Site, "from" | "line">,
    { kind, name, verdict: { status, targets } }: Resolution,
  ): void {
    const from = (site.from && symbols.get(site.from)?.id) ?? path;
    addTo(references, path, { kind, from, name, path, line: site.line, status, to: listIds(targets), by: "code" });
  }

  for (const program of openPrograms(files, folderName)) {
    const evaluator = new Evaluator(program);
    const targets = new Targets(evaluator);
    for (const [path, { sites }] of program.files) {
      evaluator.from = path;
      labels.set(path, program.linker.nameLanguage?.(path));
      for (const site of sites) {
        const { term } = site;
        const found = term.kind === "namesake" ? namesakes.resolve(site, term, path, program) : targets.resolve(site);
        for (const resolution of found) add(path, site, resolution);
      }
    }
    const implementations = findImplementations(evaluator);
    for (const {
      type: { definition: from },
      of: { name, definition },
    } of implementations) {
      const resolution = {
        kind: "inherit",
        name,
        verdict: { status: "possible", targets: definition ? [definition] : [] },
      } as const;
      if (from) add(program.findPathOf(from) ?? "", { from, line: from.start_line }, resolution);
    }
    for (const [method, inherited] of findOverrides(evaluator, implementations)) {
      const symbol = symbols.get(method);
      if (symbol) symbol.overrides = listIds(inherited);
    }
  }
  for (const { path, links } of added.values()) {
    references.set(
      path,
      links.map((link) => toReference(link, path, listIds)),
    );
  }
  for (const [target, { within, ...extent }] of linked.flatMap(({ storage }) => [...storage])) {
    const symbol = symbols.get(target);
    const groups = within.flatMap(({ of, offset }) => listIds([of]).map((id) => ({ id, offset })));
    if (symbol) symbol.storage = { ...extent, within: groups };
  }
  return {
    files: files.map((file) => describeFile(file, findContent(file), labels.get(file.path))),
    symbols: [...symbols.values()],
    references: files.flatMap(({ path }) => references.get(path) ?? []),
    missing: linked.flatMap(({ missing }) => missing),
    unused: linked.flatMap(({ unused }) => listIds(unused)),
  };
}
