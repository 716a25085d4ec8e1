import { memoize } from "@ancalagon/graph";
import { expand, isCopy, MOST_TOKENS, type Copy, type Piece } from "../cobol/copy.ts";
import { parse } from "../cobol/parse.ts";
import type { Program } from "../cobol/syntax.ts";
import type { Estate } from "../estate/estate.ts";
import { prefer } from "../prefer.ts";
import type { CobolSource } from "../estate/members.ts";
import { at } from "../estate/report.ts";
import { findBase, type Item } from "../records/items.ts";
import { Context, findDefinition, type Compilation } from "./context.ts";
import { linkSelect } from "./files.ts";
import { linkStatement } from "./link-statement.ts";
import { imply } from "./operands.ts";
import { Scope } from "./scope.ts";
import { Values } from "./values.ts";

/** Notes an item's size, and where it lies in its group or in the record whose storage it has. */
function addStorage(estate: Estate, item: Item): void {
  const { entry, parent, size, times, offset } = item;
  const own = findDefinition(estate, entry?.node);
  const group = parent?.entry ? parent : (item.base ?? item.redefined);
  const of = findDefinition(estate, group?.entry?.node);
  if (own)
    estate.report.addStorage(
      own,
      size,
      times > 1 ? times : undefined,
      group && of && of !== own ? { of, offset: offset - group.offset } : undefined,
    );
}

function linkProgram(compilation: Compilation, scope: Scope): void {
  const { node, nodes, statements } = scope.program;
  const context = new Context(compilation, scope, node);
  for (const item of scope.items) {
    const { redefines, dependsOn = [], renames = [] } = item.entry ?? {};
    addStorage(compilation.estate, item);
    if (redefines && item.redefined) context.use([imply([item.redefined], redefines)]);
    for (const [token, ...groups] of [dependsOn, ...renames.map((name) => [name])]) {
      if (!token) continue;
      const qualifiers = groups.map(({ key }) => key);
      const items = prefer(scope.findItems(token.key, qualifiers), (other) => findBase(other) === findBase(item));
      context.use([imply(items, token)]);
    }
  }
  compilation.estate.parameters.addParameter(
    context.program,
    "commarea",
    context.defineItems(scope.findItems("DFHCOMMAREA"))[0],
  );
  for (const select of nodes.filter(({ kind }) => kind === "select")) linkSelect(context, select);
  for (const { tokens, holder } of statements) linkStatement(new Context(compilation, scope, holder), tokens);
}

class CobolLinker {
  /** Some program has expanded each of these. */
  readonly #copied = new Set<CobolSource>();
  readonly #estate: Estate;
  readonly #readCopybook = memoize((source: CobolSource) => source.readPieces());
  readonly #listCopybooks = memoize((copy: Copy) => {
    const member = this.#estate.members.get(copy.path);
    return this.#estate.catalog.listCopybooks(copy, member?.kind === "cobol" && member.mayNest);
  });

  constructor(estate: Estate) {
    this.#estate = estate;
  }

  /** A COPY statement is the same reference whichever program it is expanded in. */
  #linkCopies(source: CobolSource, pieces: readonly Piece[]): void {
    const estate = this.#estate;
    for (const copy of pieces.filter(isCopy)) {
      const site = at(copy, source.findCopier(copy) ?? source.path);
      const paths = this.#listCopybooks(copy).map(({ path }) => path);
      estate.report.add(site, "import", copy.text, estate.settle("copybook", copy.text, site, paths));
    }
  }

  /** Links a member's statements with all its copybooks in place, unless it is a copybook that was linked in a program. */
  link(source: CobolSource): void {
    const estate = this.#estate;
    const pieces = source.isProgram ? source.readPieces() : this.#readCopybook(source);
    this.#linkCopies(source, pieces);
    if (this.#copied.has(source)) return;
    const findCopybook = (copy: Copy) => {
      const [copybook] = this.#listCopybooks(copy);
      if (copybook) this.#copied.add(copybook);
      return copybook && this.#readCopybook(copybook);
    };
    const { tokens, fault } = expand(pieces, findCopybook, Math.min(MOST_TOKENS, estate.work));
    estate.spend(Math.max(0, tokens.length - pieces.length));
    if (fault) estate.report.addReason(source.path, fault);
    const { programs, copies } = parse(tokens);
    const nodes = programs.flatMap(({ node }) => node ?? []);
    const compilation: Compilation = {
      estate,
      path: source.path,
      values: new Values(),
      hasHoles: copies.length > 0,
      programs: Map.groupBy(nodes, ({ name }) => name.toUpperCase()),
      accesses: new Map(),
      later: [],
    };
    const scopes = new Map<Program | undefined, Scope>();
    for (const program of programs) scopes.set(program, new Scope(program, scopes.get(program.parent)));
    for (const scope of scopes.values()) linkProgram(compilation, scope);
    for (const link of compilation.later) link();
  }
}

/** Adds the references of all programs, and then of the copybooks that none of them has. */
export function linkCobol(estate: Estate): void {
  const linker = new CobolLinker(estate);
  const sources = [...estate.members.values()].filter((member) => member.kind === "cobol");
  for (const source of sources.toSorted((a, b) => Number(b.isProgram) - Number(a.isProgram))) linker.link(source);
}
