import type { ReferenceKind } from "../query/graph.ts";
import type { Site } from "../read/facts.ts";
import { Builds } from "./builds.ts";
import { Callees } from "./callees.ts";
import type { Evaluator } from "./evaluator.ts";
import { isMacro, Judge, UNRESOLVED, type Verdict } from "./judge.ts";
import type { Meaning, Value } from "./meaning.ts";

/** A site makes one of these for each thing that it refers to. */
export interface Resolution {
  readonly kind: ReferenceKind;
  readonly name: string;
  readonly verdict: Verdict;
}

/** A macro that stands for one name may rename a library's function, unless that name looks like a constant's or a type's. */
function isImpliedCallee({ from, name }: Site, value: Value): boolean {
  if (value.kind === "function") return value.term.definition !== undefined;
  return value.kind === "outside" && from?.kind === "macro" && /[a-z]/.test(name) && !name.endsWith("_t");
}

/** This says what the sites of one program refer to. */
export class Targets {
  readonly #evaluator: Evaluator;
  readonly #judge: Judge;
  readonly #callees: Callees;
  readonly #builds: Builds;

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
    this.#judge = new Judge(evaluator.program);
    this.#callees = new Callees(evaluator);
    this.#builds = new Builds(evaluator);
  }

  resolve(site: Site): Resolution[] {
    const named = this.#evaluator.denote(site.term);
    const { plain, others } = this.#builds.split(site, site.kind === "call" ? this.#callees.find(site) : named);
    const found = site.kind === "call" ? this.#resolveCall(site, named, plain) : this.#resolveOther(site, plain);
    const [first, alternative] = [found[0], others && this.#judge.judge(others)];
    if (first && alternative?.targets.length) found.push({ ...first, verdict: alternative });
    if (!this.#builds.isOptional(site)) return found;
    return found.map((one) =>
      one.kind === "call" && one.verdict.status === "resolved"
        ? { ...one, verdict: { ...one.verdict, status: "possible" } }
        : one,
    );
  }

  #resolveOther({ kind, name, term }: Site, named: Meaning): Resolution[] {
    // What a class inherits from may be held in a variable.
    const loaded = kind === "inherit" ? this.#evaluator.load(named) : named;
    const meaning = loaded.values.some((value) => value.kind === "type") ? loaded : named;
    const isClear = named.values.length > 0;
    const verdict =
      this.#judge.judge(meaning, kind === "import") ?? (isClear ? UNRESOLVED : this.#judge.guess(term, false));
    if (kind !== "use") return [{ kind, name, verdict }];
    // A use of what is not in the folder, such as a local variable or a library's type, is no reference.
    if (verdict.status === "external" || (verdict.status === "unresolved" && isClear)) return [];
    return [{ kind: verdict.targets.some(isMacro) ? "call" : kind, name, verdict }];
  }

  #resolveCall(site: Site, named: Meaning, called: Meaning): Resolution[] {
    const { name, term, isImplied } = site;
    if (isImplied && !called.values.some((value) => isImpliedCallee(site, value))) return [];
    // In C, `(size)(x)` is a cast if the name is a type's.
    const isCast =
      named.values.some((value) => value.kind === "variable" && value.term.isAlias) &&
      !called.values.some(({ kind }) => kind === "function");
    if (isCast && this.#evaluator.program.linker.build) return this.#resolveOther({ ...site, kind: "use" }, named);
    const verdict = this.#judge.judge(called) ?? (named.values.length > 0 ? UNRESOLVED : this.#judge.guess(term, true));
    const found: Resolution[] = [{ kind: "call", name, verdict }];
    // The variable that holds a function is used too, as is the class whose constructor runs.
    const isHeld = !isImplied && named.values.some(({ kind }) => kind === "variable" || kind === "type");
    const use = isHeld ? this.#judge.judge(named) : undefined;
    if (use?.targets.some((target) => !verdict.targets.includes(target)))
      found.push({ kind: "use", name, verdict: use });
    const isHanded = called.values.some((value) => value.kind === "function" && value.term.calledPositions);
    return isHanded ? [...found, ...this.#listHandedCalls(site, called)] : found;
  }

  /** Lists the calls that a macro makes of the functions that it is given. */
  #listHandedCalls({ args }: Site, called: Meaning): Resolution[] {
    const positions = called.values.flatMap((value) => (value.kind === "function" && value.term.calledPositions) || []);
    return [...new Set(positions)].flatMap((position) => {
      const arg = args?.[position];
      if (arg?.kind !== "name") return [];
      const meaning = this.#evaluator.denote(arg);
      const verdict = meaning.values.every(({ kind }) => kind === "function") ? this.#judge.judge(meaning) : undefined;
      return verdict ? { kind: "call", name: arg.name, verdict } : [];
    });
  }
}
