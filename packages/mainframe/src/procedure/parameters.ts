import type { SymbolDefinition, Target } from "@ancalagon/graph";
import type { Found, Report, Site } from "../estate/report.ts";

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

  link(report: Report): void {
    for (const { site, position, source, callees } of this.#arguments) {
      for (const parameter of callees.to.flatMap((callee) => this.#parameters.get(callee)?.get(position) ?? []))
        report.add(site, "move", parameter.name, { status: callees.status, to: [parameter], source, is_aligned: true });
    }
  }
}
