import { addTo, type SymbolDefinition } from "@ancalagon/graph";
import type { Copy } from "../cobol/copy.ts";
import type { Unit } from "../jcl/read-member.ts";
import { nameMember, orderByNearness, preferNamed } from "./member-names.ts";
import { prefer } from "../prefer.ts";
import type { CobolSource, Member } from "./members.ts";

interface Entry {
  readonly definition: SymbolDefinition;
  readonly path: string;
}

/** A name means no more members than this. */
const MOST_TWINS = 64;

/** A file that was not read may still be the member of its name, if it has one of these extensions or none. */
const UNREAD: Readonly<Record<string, RegExp>> = {
  program: /\.(?:asm|mlc|hlasm|s|pli|pl1|plx|c|cpp|rex|rexx|cbl|cob|cobol)$/i,
  copybook: /\.(?:cpy|copy|cpb|cbl|cob|cobol|dcl|inc)$/i,
  procedure: /\.(?:jcl|prc|proc)$/i,
  include: /\.(?:jcl|inc)$/i,
  control: /\.(?:ctl|cntl|ctc|txt|sql|prm|parm|card)$/i,
};

const nearestFirst = <T extends { readonly path: string }>(candidates: readonly T[], from: string) =>
  orderByNearness(candidates, ({ path }) => path, from).slice(0, MOST_TWINS);

/** A catalog finds members and their symbols by name, in any letter case. Of twins, those nearest to the caller come first. */
export class Catalog {
  readonly #members: ReadonlyMap<string, Member[]>;
  readonly #unread: ReadonlyMap<string, string[]>;
  readonly #symbols = new Map<string, Entry[]>();
  readonly #procedures = new Map<string, Unit[]>();

  constructor(members: ReadonlyMap<string, Member>, paths: readonly string[]) {
    this.#members = Map.groupBy(members.values(), ({ path }) => nameMember(path));
    this.#unread = Map.groupBy(
      paths.filter((path) => !members.has(path)),
      nameMember,
    );
    for (const member of members.values()) this.#index(member);
  }

  #index(member: Member): void {
    const { path } = member;
    const add = (kind: string, name: string, definition: SymbolDefinition) =>
      addTo(this.#symbols, `${kind} ${name.normalize().toUpperCase()}`, { definition, path });
    for (const definition of member.definitions) {
      const { kind, name, depth } = definition;
      if (member.kind !== "cobol") add(kind, name, definition);
      else if (kind === "entry" || (kind === "program" && depth === 0)) add("program", name, definition);
    }
    // A program is loaded by the name of its member, which need not be its own.
    const first = member.definitions.find(({ kind }) => kind === "program");
    if (first && first.name.toUpperCase() !== nameMember(path)) add("program", nameMember(path), first);
    for (const unit of member.kind === "jcl" ? member.units : []) {
      if (unit.definition?.kind === "procedure" && unit.definition.depth === 0)
        addTo(this.#procedures, unit.definition.name.toUpperCase(), unit);
    }
  }

  listSymbols(kind: string, written: string, from: string): SymbolDefinition[] {
    const name = written.normalize().toUpperCase();
    const all = this.#symbols.get(`${kind} ${name}`)?.slice(0, MOST_TWINS * 4) ?? [];
    return nearestFirst(kind === "program" ? prefer(all, ({ path }) => nameMember(path) === name) : all, from).map(
      ({ definition }) => definition,
    );
  }

  listMembers(name: string, from: string): Member[] {
    return nearestFirst(this.#members.get(nameMember(name)) ?? [], from);
  }

  listCopybooks(copy: Copy, mayNest: boolean): readonly CobolSource[] {
    const named = this.listMembers(copy.text, copy.path).filter((member) => member.kind === "cobol");
    const able = named.filter((one) => !one.isProgram || (one.path !== copy.path && mayNest && one.mayNest));
    return preferNamed(
      prefer(able, ({ isProgram, path }) => !isProgram && path !== copy.path),
      copy,
    );
  }

  /** A cataloged procedure goes by the name of its member. Its own name counts only if no member has that. */
  listUnits(name: string, from: string): Unit[] {
    const units = this.listMembers(name, from).flatMap((member) => {
      const own = member.kind === "jcl" ? member.units : [];
      return own.some(({ header }) => header?.operation === "JOB")
        ? []
        : (own.find(({ header }) => header) ?? own.slice(0, 1));
    });
    return units.length > 0 ? units : nearestFirst(this.#procedures.get(name) ?? [], from);
  }

  /** Lists the files that may be a member, though they were not read, as one in assembler is not. */
  listUnread(kind: string, name: string): string[] {
    const pattern = UNREAD[kind];
    const paths = pattern ? (this.#unread.get(nameMember(name)) ?? []) : [];
    return paths.filter((path) => pattern?.test(path) || !/\.[^/]*$/.test(path)).slice(0, MOST_TWINS);
  }
}
