import type { SymbolDefinition, Target } from "@ancalagon/graph";
import type { Found, Report, Site } from "./report.ts";

/** A call gives this item as its argument of that number. A COMMAREA has no number. */
export interface Argument {
  readonly site: Site;
  readonly position: number | "commarea";
  readonly source: SymbolDefinition;
  readonly callees: Found;
}

/** This joins the arguments of calls to the parameters of programs, which may be linked later than their callers. */
export class Parameters {
  readonly #parameters = new Map<Target, Map<Argument["position"], SymbolDefinition>>();
  readonly #programs = new Map<Target, readonly Target[]>();
  readonly #arguments: Argument[] = [];

  addParameter(program: Target, position: Argument["position"], item: SymbolDefinition | undefined): void {
    if (item)
      this.#parameters.set(
        program,
        (this.#parameters.get(program) ?? new Map<Argument["position"], SymbolDefinition>()).set(position, item),
      );
  }

  addArgument(argument: Argument): void {
    this.#arguments.push(argument);
  }

  /** A transaction's COMMAREA goes to its programs. */
  addTransaction(transaction: Target, programs: readonly Target[]): void {
    this.#programs.set(transaction, programs);
  }

  link(report: Report): void {
    for (const { site, position, source, callees } of this.#arguments) {
      const programs = callees.to.flatMap((callee) => this.#programs.get(callee) ?? [callee]);
      for (const parameter of programs.flatMap((callee) => this.#parameters.get(callee)?.get(position) ?? []))
        report.add(site, "move", parameter.name, {
          status: callees.status,
          to: [parameter],
          source,
          bytes: { from: 0, to: 0 },
        });
    }
  }
}
