import {
  CALL_OPERATOR,
  type FunctionTerm,
  type ItemTerm,
  type MemberTerm,
  type Term,
  type VariableTerm,
} from "../read/facts.ts";
import { findItem } from "./containers.ts";
import { doubt, follow, instantiate, outside, PENDING, substitute, sure, UNCLEAR, unite } from "./meaning.ts";
import type { Meaning, Value } from "./meaning.ts";
import { Names } from "./names.ts";
import type { Program } from "./program.ts";
import { asType, Types } from "./types.ts";

/** A meaning that rests on a longer chain of others is unclear. */
const MOST_DEPTH = 150;

/** An evaluator works out what the terms of one program stand for. It does so on demand, and once for each. */
export class Evaluator {
  readonly program: Program;
  readonly types: Types;
  readonly names: Names;
  /** This is the file whose references are being resolved, which decides what it can see of a namespace. */
  from = "";
  readonly #denoted = new Map<Term, Meaning>();
  readonly #contents = new Map<Term, Meaning>();
  #depth = 0;

  constructor(program: Program) {
    this.program = program;
    this.types = new Types((term) => this.evaluate(term), program.semantics);
    this.names = new Names(program, this.types, this);
    for (const [path, { top, shared, parts }] of program.files) {
      this.from = path;
      for (const { opens } of [top, ...shared]) if (opens) this.names.listOpened(opens);
      for (const part of parts) {
        const [owner] = this.evaluate(part.owner).values;
        if (owner?.kind === "namespace") program.share(owner.name, part.scope, path);
        else this.types.attach(part);
      }
    }
    this.types.reset();
    this.#denoted.clear();
    this.#contents.clear();
  }

  /** Returns what a term names. For a variable that is the variable itself. */
  denote(term: Term): Meaning {
    if (term.kind === "variable") return sure({ kind: "variable", term });
    if (term.kind === "function") return sure({ kind: "function", term });
    if (term.kind === "type") return asType(term);
    if (term.kind === "parameter") return sure({ kind: "parameter", term });
    return this.#denoted.get(term) ?? this.#remember(this.#denoted, term, () => this.#work(term));
  }

  /** Returns a term's value. For a variable that is what it holds. */
  evaluate(term: Term): Meaning {
    const meaning = this.denote(term);
    if (term.kind === "member" && meaning.values[0]?.kind === "outside") return this.#takeFromOutside(term) ?? meaning;
    return this.load(meaning);
  }

  /** Puts what each variable holds in its place. */
  load(meaning: Meaning): Meaning {
    const isHolder = (value: Value) => value.kind === "variable" || (value.kind === "function" && value.term.isGetter);
    if (!meaning.values.some(isHolder)) return meaning;
    return follow(meaning, (value) =>
      (value.kind === "variable" || value.kind === "function") && isHolder(value)
        ? substitute(this.#findContent(value.term), value.receiver)
        : sure(value),
    );
  }

  #remember(memory: Map<Term, Meaning>, term: Term, work: () => Meaning): Meaning {
    if (this.#depth >= MOST_DEPTH) return UNCLEAR;
    memory.set(term, PENDING);
    this.#depth++;
    const result = work();
    const meaning = result === PENDING ? UNCLEAR : result;
    this.#depth--;
    memory.set(term, meaning);
    return meaning;
  }

  #work(term: Term): Meaning {
    switch (term.kind) {
      case "name":
        return this.names.lookUp(term);
      case "member":
        return follow(this.evaluate(term.of), (value) => this.names.lookUpMember(value, term, this.from));
      case "call":
        return this.#findResult(term.of);
      case "instance":
        return instantiate(this.evaluate(term.of));
      case "super":
        return follow(this.evaluate(term.of), (value) => this.#findSuper(value));
      case "generic":
        return this.#applyArguments(term.of, term.args);
      case "item":
        return follow(this.evaluate(term.of), (value) => this.#findItem(value, term.which));
      case "either":
        return unite(term.options.map((option) => this.evaluate(option)));
      case "keyword":
        return this.evaluate(term.of);
      case "module":
        return this.names.findModule(term.name, this.program.findPath(term.scope)) ?? outside(term.name);
      case "namespace":
        return sure(term);
      case "builtIn":
      case "literal": {
        // A list or a dictionary that is written out may gain other items later.
        const args =
          term.args?.map((arg) => (term.name === "tuple" ? this.evaluate(arg) : doubt(this.evaluate(arg)))) ?? [];
        return sure({ kind: "outside", name: term.name, args, isInstance: term.kind === "literal" });
      }
      default:
        return UNCLEAR;
    }
  }

  /** Returns what a variable holds, or what a function returns. */
  #findContent(term: VariableTerm | FunctionTerm): Meaning {
    return (
      this.#contents.get(term) ??
      this.#remember(this.#contents, term, () => {
        const declared = term.type && instantiate(this.evaluate(term.type));
        if (declared && declared.values.length > 0) return declared;
        const given = term.values.map((value) => this.evaluate(value));
        const isParameter = term.kind === "variable" && term.owner && this.program.semantics.isDynamic;
        if (isParameter) given.push(doubt(sure({ kind: "argument", term })));
        const content = given.length > 0 ? unite(given) : UNCLEAR;
        // Later assignments are not followed where they cannot change a variable's type, but they can change its function.
        const mayChange = !this.program.semantics.isDynamic && content.values.some(({ kind }) => kind === "function");
        return mayChange ? doubt(content) : content;
      })
    );
  }

  #findResult(callee: Term): Meaning {
    const taken =
      callee.kind === "member" && this.denote(callee).values[0]?.kind === "outside" && this.#takeFromOutside(callee);
    return taken || follow(this.evaluate(callee), (value) => this.#call(value));
  }

  #call(value: Value): Meaning {
    if (value.kind === "function") return substitute(this.#findContent(value.term), value.receiver);
    if (value.kind === "outside") {
      const isMaker = !value.isInstance && this.program.semantics.makers?.test(value.name);
      return isMaker ? sure({ ...value, isInstance: true }) : UNCLEAR;
    }
    if (value.kind === "type" && !value.isInstance) return sure({ ...value, isInstance: true });
    return follow(this.findCalled(value), (inner) => this.#call(inner));
  }

  /** Returns what runs when an object is called. */
  findCalled(value: Value): Meaning {
    const found =
      value.kind === "type" ? this.load(this.names.lookUpMember(value, { name: CALL_OPERATOR }, this.from)) : UNCLEAR;
    return follow(found, (one) => (one.kind === "function" ? sure(one) : UNCLEAR));
  }

  /** Returns what a member of an object from outside gives, which may be one of the folder's own objects again. */
  #takeFromOutside({ of, name }: MemberTerm): Meaning | undefined {
    const { itemMembers, viewMembers } = this.program.semantics;
    const receivers = this.evaluate(of);
    if (!receivers.values.some((value) => "isInstance" in value && value.isInstance)) return undefined;
    return follow(receivers, (value) => {
      if (value.kind !== "outside") return UNCLEAR;
      if (itemMembers?.test(name)) return findItem(value, "index");
      if (!viewMembers?.test(name)) return UNCLEAR;
      return sure(/^values/i.test(name) ? { ...value, name: "array", args: value.args.slice(-1) } : value);
    });
  }

  #findItem(value: Value, which: ItemTerm["which"]): Meaning {
    if (value.kind === "outside") return findItem(value, which);
    if (value.kind !== "type") return which === "target" ? sure(value) : UNCLEAR;
    if (which === "target") {
      const arrow = this.names.lookUpMember(value, { name: "operator->" }, this.from);
      return arrow.values[0]?.kind === "function" ? follow(arrow, (one) => this.#call(one)) : sure(value);
    }
    const base = this.types
      .listLineage(value)
      .find((one) => one.kind === "outside" && /array|list|map|set/i.test(one.name));
    return base?.kind === "outside" ? findItem(base, which) : UNCLEAR;
  }

  /** The result is a type with no members of its own, which inherits all that the value's type does. */
  #findSuper(value: Value): Meaning {
    if (value.kind !== "type" || value.term.kind !== "type") return UNCLEAR;
    return sure({ ...value, term: { ...value.term, definition: undefined, scope: { kind: "type" } } });
  }

  #applyArguments(of: Term, terms: readonly Term[]): Meaning {
    const args = terms.map((term) => instantiate(this.evaluate(term)));
    return follow(this.evaluate(of), (value) =>
      sure(value.kind === "type" || value.kind === "outside" ? { ...value, args } : value),
    );
  }
}
