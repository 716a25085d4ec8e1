import type { FunctionTerm, Site, Term, VariableTerm } from "../read/facts.ts";
import type { Evaluator } from "./evaluator.ts";
import { addTo } from "../maps.ts";
import { doubt, follow, sure, UNCLEAR, unite, type Meaning, type Value } from "./meaning.ts";

/** A function is followed through so many parameters in a row. */
const MOST_HANDOVERS = 3;

/** This finds what a call runs: a function, a type's constructor, or whatever was passed for a parameter. */
export class Callees {
  readonly #evaluator: Evaluator;
  /** This has the arguments of each call of a function. */
  readonly #calls = new Map<FunctionTerm, (readonly Term[])[]>();
  readonly #passed = new Map<VariableTerm, Meaning>();

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
    if (!evaluator.program.semantics.isDynamic) return;
    const sites = [...evaluator.program.files.values()].flatMap((facts) => facts.sites.filter(({ args }) => args));
    const callsParameter = ({ term }: Site) =>
      evaluator.load(evaluator.denote(term)).values.some(({ kind }) => kind === "argument");
    const { direct = [], handed = [] } = Object.groupBy(sites, (site) => (callsParameter(site) ? "handed" : "direct"));
    // What a parameter calls is known only from the other calls, so those are noted first.
    for (const site of [...direct, ...handed]) {
      for (const value of this.find(site).values) {
        if (value.kind === "function" && site.args) addTo(this.#calls, value.term, site.args);
      }
    }
    this.#passed.clear();
  }

  find({ term, args, isImplied }: Site): Meaning {
    const named = this.#evaluator.denote(term);
    return follow(named, (value) => {
      if (value.kind === "function" && !value.term.isGetter) return sure(value);
      // To set a field or to raise an object is not to call it.
      if (
        isImplied &&
        value.kind === "variable" &&
        !this.#evaluator.load(sure(value)).values.some(({ kind }) => kind === "function")
      )
        return UNCLEAR;
      return follow(this.#evaluator.load(sure(value)), (held) => this.#enter(held, args, 0));
    });
  }

  #enter(value: Value, args: Site["args"], handovers: number): Meaning {
    if (value.kind === "function") return sure(value);
    if (value.kind === "outside") return value.isInstance ? UNCLEAR : sure(value);
    if (value.kind === "argument") return this.#findPassed(value.term, handovers);
    if (value.kind !== "type" || value.isInstance) return this.#evaluator.findCalled(value);
    return this.#evaluator.names.findConstructors(value, args) ?? sure(value);
  }

  #findPassed(parameter: VariableTerm, handovers: number): Meaning {
    const known = this.#passed.get(parameter);
    if (known || !parameter.owner || handovers >= MOST_HANDOVERS) return known ?? UNCLEAR;
    const position = parameter.owner.parameters.indexOf(parameter);
    const passed = (this.#calls.get(parameter.owner) ?? []).flatMap((args) => {
      const byName = args.find((arg) => arg.kind === "keyword" && arg.name === parameter.name);
      const arg = byName ?? (args[position]?.kind === "keyword" ? undefined : args[position]);
      return arg
        ? follow(this.#evaluator.evaluate(arg), (value) =>
            value.kind === "outside" ? UNCLEAR : this.#enter(value, undefined, handovers + 1),
          )
        : [];
    });
    const meaning = doubt(unite(passed));
    this.#passed.set(parameter, meaning);
    return meaning;
  }
}
