import type { Target } from "../languages/added.ts";
import type { GraphReference } from "../query/graph.ts";
import type { MemberTerm, NameTerm, Query, Term } from "../read/facts.ts";
import { memoize } from "../maps.ts";
import { MOST_NAMESAKES, MOST_VALUES, type Meaning, type Value } from "./meaning.ts";
import type { Declared, Program } from "./program.ts";

/** A verdict says what a site refers to, and how sure that is. */
export interface Verdict {
  readonly status: GraphReference["status"];
  readonly targets: readonly Target[];
}

export const UNRESOLVED: Verdict = { status: "unresolved", targets: [] };
const EXTERNAL: Verdict = { status: "external", targets: [] };

export const isMacro = (target: Target) => typeof target !== "string" && target.kind === "macro";

/** Says how sure a match by name alone is. With too many candidates, it is no better than none. */
export function judgeNamesakes(targets: readonly Target[]): Verdict {
  if (targets.length === 0) return EXTERNAL;
  return targets.length > MOST_VALUES ? UNRESOLVED : { status: "possible", targets };
}

/** A judge turns meanings into verdicts, for one program. */
export class Judge {
  readonly #program: Program;

  constructor(program: Program) {
    this.#program = program;
  }

  /** A prototype outside a type stands for a function that some library has. */
  #isOutside(value: Value): boolean {
    if (value.kind !== "function") return value.kind === "outside";
    return value.term.definition?.kind === "prototype" && !this.#program.members.has(value.term);
  }

  #listTargets(value: Value, takesFiles: boolean): readonly Target[] {
    if (value.kind === "module" || value.kind === "namespace") {
      const paths = value.kind === "module" ? value.paths : this.#program.listFilesOf(value.name);
      // To list every file of a large package for each file that imports it would take more room than all the rest.
      return takesFiles ? paths.slice(0, MOST_VALUES) : [];
    }
    if (value.kind === "outside" || value.kind === "parameter" || this.#isOutside(value)) return [];
    return value.term.definition ? [value.term.definition] : [];
  }

  /** Returns undefined if the meaning leads neither to a symbol nor out of the folder. Only an import `takesFiles`. */
  judge({ values, isSure }: Meaning, takesFiles = false): Verdict | undefined {
    const lists = values.map((value) => this.#listTargets(value, takesFiles));
    const targets = lists.length === 1 && lists[0] ? lists[0] : [...new Set(lists.flat())];
    if (targets.length === 0) {
      if (values.length === 0 || !values.every((value) => this.#isOutside(value))) return undefined;
      return isSure ? EXTERNAL : UNRESOLVED;
    }
    const isOne = values.length === 1 || (lists.every((list) => list.length > 0) && this.#areOverloads(targets));
    return { status: isSure && isOne ? "resolved" : "possible", targets };
  }

  /** Returns whether these are one function or type to a reader: overloads, or twins in the branches of an `#if`. */
  #areOverloads(targets: readonly Target[]): boolean {
    if (targets.length === 1 || !this.#program.semantics.hasOverloads) return targets.length === 1;
    const describe = (target: Target) =>
      typeof target === "string" || isMacro(target)
        ? target
        : JSON.stringify([this.#program.findPathOf(target), target.scope, target.name]);
    return new Set(targets.map(describe)).size === 1;
  }

  /** Lists what a member of an unknown receiver can be. Only in a dynamic language may the receiver be a module. */
  readonly #listMembers = memoize((name: string): readonly Declared[] => {
    const { byName, members, semantics } = this.#program;
    const all = byName.get(name) ?? [];
    const own = all.filter((term) => members.has(term));
    if (own.length === 0) return semantics.isDynamic ? all.filter((term) => this.#program.isExported(term)) : [];
    const isPrototype = (term: Declared) => term.definition?.kind === "prototype";
    const defined = new Set(own.flatMap((term) => (isPrototype(term) ? [] : String(term.definition?.scope))));
    return own.filter((term) => !isPrototype(term) || !defined.has(String(term.definition?.scope)));
  });

  readonly #guesses = new Map<string, Verdict>();

  /** Goes by a term's name alone, where the language's rules have led nowhere. */
  guess(term: Term, isCall: boolean): Verdict {
    if (term.kind !== "member" && term.kind !== "name") return UNRESOLVED;
    const key = `${term.name} ${term.kind} ${term.wants} ${term.args?.length} ${isCall}`;
    const verdict = this.#guesses.get(key) ?? this.#matchName(term, isCall);
    this.#guesses.set(key, verdict);
    return verdict;
  }

  #matchName(term: MemberTerm | NameTerm, isCall: boolean): Verdict {
    const all = term.kind === "member" ? this.#listMembers(term.name) : (this.#program.byName.get(term.name) ?? []);
    if (all.length > MOST_NAMESAKES) return UNRESOLVED;
    const candidates = all.filter((one) => this.#fits(one, term, isCall));
    // With no function of that name it is some library's, unless a field or a variable has it, which may hold any function.
    const mayBeHeld = isCall && term.wants !== "function" && all.some(({ kind }) => kind === "variable");
    if (candidates.length === 0 && mayBeHeld) return UNRESOLVED;
    return judgeNamesakes(
      [...new Set(candidates.map(({ definition }) => definition))].filter((one) => one !== undefined),
    );
  }

  #fits(term: Declared, { wants, args }: Query, isCall: boolean): boolean {
    if (term.kind === "variable") return wants !== "function" && (!isCall || term.values[0]?.kind === "function");
    if (term.kind === "type") return wants !== "function";
    // A function of C++ may have its defaults in a prototype.
    const least = term.definition?.kind === "function" ? 0 : term.least;
    const takesArguments =
      !args || !this.#program.semantics.hasOverloads || (least <= args.length && args.length <= term.most);
    return wants !== "value" && wants !== "type" && takesArguments;
  }
}
