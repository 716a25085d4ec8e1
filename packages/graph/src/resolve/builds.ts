import type { SymbolDefinition } from "../read/definition.ts";
import type { Site } from "../read/facts.ts";
import type { Evaluator } from "./evaluator.ts";
import { dirname, findNearest } from "./folder.ts";
import type { Meaning, Value } from "./meaning.ts";

const findDefinition = (value: Value) =>
  "term" in value && "definition" in value.term ? value.term.definition : undefined;

/** This weighs what depends on how a program is built, by what a build with no flags compiles. */
export class Builds {
  readonly #evaluator: Evaluator;

  constructor(evaluator: Evaluator) {
    this.#evaluator = evaluator;
  }

  #leavesOutLine(line: number): boolean {
    return this.#evaluator.program.linker.build?.leavesOut(this.#evaluator.from, line) ?? false;
  }

  #findPath(definition: SymbolDefinition | undefined): string {
    return (definition && this.#evaluator.program.findPathOf(definition)) ?? "";
  }

  #leavesOut(definition: SymbolDefinition | undefined): boolean {
    return Boolean(
      definition && this.#evaluator.program.linker.build?.leavesOut(this.#findPath(definition), definition.start_line),
    );
  }

  /** Splits what a site means into what the plain build has, and what only another has in its place. */
  split(site: Site, meaning: Meaning): { plain: Meaning; others?: Meaning } {
    if (!this.#evaluator.program.linker.build || meaning.values.length < 2) return { plain: meaning };
    // Code that only another build has may mean what only that build defines.
    const isPlain = !this.#leavesOutLine(site.line);
    const built = meaning.values.filter((value) => !isPlain || !this.#leavesOut(findDefinition(value)));
    // Several programs in one folder may each define a function. The linker is most likely given the nearest.
    const isLinked = built.every((value) => findDefinition(value)?.kind === "function");
    const values = isLinked
      ? findNearest(built, (value) => dirname(this.#findPath(findDefinition(value))), this.#evaluator.from)
      : built;
    if (values.length === 0 || values.length === meaning.values.length) return { plain: meaning };
    const others = meaning.values.filter((value) => !values.includes(value));
    return { plain: { ...meaning, values }, others: { values: others, isSure: false } };
  }

  /** Returns whether the plain build has the function around a site, but not the site. */
  isOptional(site: Site): boolean {
    const { program, from: path } = this.#evaluator;
    const { from, line } = site;
    if (!program.linker.build || from?.kind !== "function") return false;
    if (!this.#leavesOutLine(line)) return this.#isDropped(site);
    const isTwin = (other: SymbolDefinition | undefined) =>
      other?.kind === "function" && program.findPathOf(other) === path && String(other.scope) === String(from.scope);
    return (
      program.byName.get(from.name)?.some(({ definition }) => isTwin(definition) && !this.#leavesOut(definition)) ??
      false
    );
  }

  #isDropped(site: Site): boolean {
    const { program, from } = this.#evaluator;
    for (let call = site.inside; call; call = call.inside) {
      const { values } = this.split(call, this.#evaluator.denote(call.term)).plain;
      if (values.some((value) => value.kind === "function" && value.term.dropsArguments)) return true;
      if (call.name === "assert" && program.linker.build?.dropsAsserts(from)) return true;
    }
    return false;
  }
}
