import type { GraphReference } from "../query/graph.ts";
import type { SymbolDefinition } from "../read/definition.ts";
import type { Site, Term } from "../read/facts.ts";
import { Builds } from "./builds.ts";
import { Callees } from "./callees.ts";
import type { Evaluator } from "./evaluator.ts";
import { memoize } from "./folder.ts";
import { MOST_VALUES, type Meaning, type Value } from "./meaning.ts";
import type { Declared } from "./program.ts";

/** A target is a definition, or the path of a file. */
export type Target = SymbolDefinition | string;

/** A site makes one of these for each thing that it refers to. */
export interface Resolution extends Pick<GraphReference, "kind" | "status" | "name"> {
  readonly targets: readonly Target[];
}

const isMacro = (target: Target) => typeof target !== "string" && target.kind === "macro";
const isCallable = (term: Declared) => term.kind !== "variable" || term.values[0]?.kind === "function";

/** Says how sure a match by name alone is. With too many candidates, it is no better than none. */
export function judgeNamesakes(targets: readonly Target[]): Pick<Resolution, "status" | "targets"> {
  if (targets.length > MOST_VALUES) return { status: "unresolved", targets: [] };
  return { status: targets.length > 0 ? "possible" : "external", targets };
}

/** This says what the sites of one program refer to, and how sure that is. */
export class Targets {
  readonly #evaluator: Evaluator;
  readonly #callees: Callees;
  readonly #builds: Builds;

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
    this.#callees = new Callees(evaluator);
    this.#builds = new Builds(evaluator);
  }

  resolve(site: Site): Resolution[] {
    const named = this.#evaluator.denote(site.term);
    const [meaning, others] = this.#builds.split(site, site.kind === "call" ? this.#callees.find(site) : named);
    const found = site.kind === "call" ? this.#resolveCall(site, named, meaning) : this.#resolveOther(site, meaning);
    const [first] = found;
    const alternative = first && others && this.#judge(others, false);
    if (alternative && alternative.targets.length > 0) found.push({ ...first, ...alternative });
    if (!this.#builds.isOptional(site)) return found;
    return found.map((one) =>
      one.kind === "call" && one.status === "resolved" ? { ...one, status: "possible" } : one,
    );
  }

  #resolveOther({ kind, name, term }: Site, named: Meaning): Resolution[] {
    // What a class inherits from may be held in a variable.
    const loaded = kind === "inherit" ? this.#evaluator.load(named) : named;
    const meaning = loaded.values.some((value) => value.kind === "type") ? loaded : named;
    const { status, targets } = this.#judge(meaning, kind === "import") ?? this.#guess(term, named, false);
    if (kind !== "use") return [{ kind, name, status, targets }];
    // A use of what is not in the folder, such as a local variable or a library's type, is no reference.
    const isNoSymbol = status === "external" || named.values.length > 0 || !this.#hasNamesakes(term);
    return targets.length === 0 && isNoSymbol
      ? []
      : [{ kind: targets.some(isMacro) ? "call" : kind, name, status, targets }];
  }

  #resolveCall(site: Site, named: Meaning, called: Meaning): Resolution[] {
    const { name, term } = site;
    const { status, targets } = this.#judge(called, false) ?? this.#guess(term, named, true, site.args?.length);
    const call: Resolution = { kind: "call", name, status, targets };
    if (site.isImplied)
      return called.values.some(({ kind }) => kind === "function") && targets.length > 0 ? [call] : [];
    // The variable that holds a function is used too, as is the class whose constructor runs.
    const isHeld = named.values.some(({ kind }) => kind === "variable" || kind === "type");
    const use = isHeld ? this.#judge(named, false) : undefined;
    const uses = use?.targets.some((target) => !targets.includes(target))
      ? [{ ...use, kind: "use" as const, name }]
      : [];
    return [call, ...uses, ...this.#listHandedCalls(site, called)];
  }

  /** Lists the calls that a macro makes of the functions that it is given. */
  #listHandedCalls({ args }: Site, called: Meaning): Resolution[] {
    const positions = called.values.flatMap((value) => (value.kind === "function" && value.term.calledPositions) || []);
    return [...new Set(positions)].flatMap((position) => {
      const arg = args?.[position];
      const meaning = arg?.kind === "name" ? this.#evaluator.denote(arg) : undefined;
      const judged = meaning?.values.every(({ kind }) => kind === "function") ? this.#judge(meaning, false) : undefined;
      return judged && arg?.kind === "name" ? { ...judged, kind: "call", name: arg.name } : [];
    });
  }

  /** A prototype outside a type stands for a function that some library has. */
  #isOutside(value: Value): boolean {
    if (value.kind !== "function") return value.kind === "outside";
    return value.term.definition?.kind === "prototype" && !this.#evaluator.program.members.has(value.term);
  }

  /** Returns undefined if the meaning leads neither to a symbol nor out of the folder. */
  #judge({ values, isSure }: Meaning, takesFiles: boolean): Pick<Resolution, "status" | "targets"> | undefined {
    const lists = values.map((value): readonly Target[] => {
      if (value.kind === "module") return takesFiles ? value.paths : [];
      if (value.kind === "namespace") return takesFiles ? this.#evaluator.program.listFilesOf(value.name) : [];
      return "term" in value && "definition" in value.term && value.term.definition && !this.#isOutside(value)
        ? [value.term.definition]
        : [];
    });
    const targets = [...new Set(lists.flat())];
    if (targets.length === 0) {
      const isOutside = values.length > 0 && values.every((value) => this.#isOutside(value));
      return isOutside ? { status: isSure ? "external" : "unresolved", targets } : undefined;
    }
    const isOne = lists.every((list) => list.length > 0) && (values.length === 1 || this.#areOverloads(targets));
    return { status: isSure && isOne ? "resolved" : "possible", targets };
  }

  /** Returns whether these are one function or type to a reader: overloads, or twins in the branches of an `#if`. */
  #areOverloads(targets: readonly Target[]): boolean {
    const { program } = this.#evaluator;
    if (targets.length === 1) return true;
    const describe = (target: Target) =>
      typeof target === "string" || isMacro(target)
        ? target
        : JSON.stringify([program.findPathOf(target), target.scope, target.name]);
    return Boolean(program.semantics.hasOverloads) && new Set(targets.map(describe)).size === 1;
  }

  #hasNamesakes(term: Term): boolean {
    return (term.kind === "member" || term.kind === "name") && this.#evaluator.program.byName.has(term.name);
  }

  /** Lists what a member of an unknown receiver can be. Only in a dynamic language may the receiver be a module. */
  readonly #listNamesakes = memoize((name: string): readonly Declared[] => {
    const { byName, members, semantics } = this.#evaluator.program;
    const all = byName.get(name) ?? [];
    const own = all.filter((term) => members.has(term));
    if (own.length === 0) return semantics.isDynamic ? all : [];
    const signatures = new Set(
      own.flatMap((term) => (term.kind === "function" && !term.isPrototype ? String(term.definition?.scope) : [])),
    );
    return own.filter(
      (term) => !(term.kind === "function" && term.isPrototype && signatures.has(String(term.definition?.scope))),
    );
  });

  /** Goes by the name alone, where the language's rules have led nowhere. */
  #guess(term: Term, named: Meaning, isCall: boolean, arity?: number): Pick<Resolution, "status" | "targets"> {
    const { byName, semantics } = this.#evaluator.program;
    if (named.values.length > 0 || (term.kind !== "member" && term.kind !== "name"))
      return { status: "unresolved", targets: [] };
    const namesakes = term.kind === "member" ? this.#listNamesakes(term.name) : (byName.get(term.name) ?? []);
    const fits = (one: Declared) =>
      !semantics.hasOverloads || arity === undefined || one.kind !== "function" || arity <= one.most;
    const candidates =
      namesakes.length > MOST_VALUES * 8
        ? undefined
        : namesakes.filter((one) => !isCall || (isCallable(one) && fits(one)));
    // With no symbol of that name it is some library's, unless it is a field or a variable, which may hold any function.
    if (!candidates || (candidates.length === 0 && namesakes.some((one) => one.kind === "variable")))
      return { status: "unresolved", targets: [] };
    return judgeNamesakes(candidates.flatMap(({ definition }) => definition ?? []));
  }
}
