import type { SymbolDefinition } from "@ancalagon/graph";
import { define, type Place } from "../cards.ts";
import type { Found, Report } from "./report.ts";

export interface Mention {
  /** The data set is made here. */
  readonly isDefined?: boolean;
  /** A temporary data set belongs to this job. */
  readonly job?: SymbolDefinition;
}

/** Each data set has one symbol, which stands where it is defined, or else where it is first named. */
export class Datasets {
  readonly #report: Report;
  readonly #byJob = new Map<SymbolDefinition | undefined, Map<string, SymbolDefinition>>();
  readonly #defined = new Set<SymbolDefinition>();

  constructor(report: Report) {
    this.#report = report;
  }

  /** All generations of a data set count as one. A name that still has a symbol in it may mean several. */
  find(written: string, first: Place, { isDefined = false, job }: Mention = {}): Found {
    const name = written.replace(/\((?:[+-]?\d+|[+-]?&GEN\w*\.?)\)$|\.G\d{4}V\d\d$/, "");
    const owner = name.startsWith("&&") ? job : undefined;
    const known = this.#byJob.get(owner) ?? new Map<string, SymbolDefinition>();
    this.#byJob.set(owner, known);
    const here = define({ kind: "dataset", name, signature: name, first });
    const definition = known.get(name) ?? here;
    known.set(name, definition);
    if (definition === here || (isDefined && !this.#defined.has(definition))) {
      this.#report.placeSymbol(Object.assign(definition, here), first.path);
      if (isDefined) this.#defined.add(definition);
    }
    return { status: /[&*%]/.test(name.replace(/^&&/, "")) ? "possible" : "resolved", to: [definition] };
  }
}
