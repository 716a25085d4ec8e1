import { addTo, memoize, type SymbolDefinition, type Target } from "@ancalagon/graph";
import { judge, type Report, type Site } from "./report.ts";

/** A program has this file, which a SELECT entry assigns to a DD. */
export interface ProgramFile {
  readonly definition: SymbolDefinition;
  readonly site: Site;
  readonly dd: string;
  readonly accesses: Set<"read" | "write">;
  /** Jobs give it these. */
  readonly datasets: Set<Target>;
}

/** This joins the files of programs to the DD statements of the steps that run them. */
export class ProgramFiles {
  readonly #files = new Map<Target, ProgramFile[]>();
  readonly #callees = new Map<Target, Set<Target>>();

  /** A step's DDs also serve the programs that its own program calls. */
  readonly #listReached = memoize((program: Target) => {
    const reached = new Set([program]);
    for (const caller of reached) for (const callee of this.#callees.get(caller) ?? []) reached.add(callee);
    return [...reached].flatMap((one) => this.#files.get(one) ?? []);
  });

  add(program: Target, file: ProgramFile): void {
    addTo(this.#files, program, file);
  }

  addCall(caller: Target, callee: Target): void {
    this.#callees.set(caller, (this.#callees.get(caller) ?? new Set()).add(callee));
  }

  listByDd(programs: readonly Target[]): Map<string, ProgramFile[]> {
    return Map.groupBy(new Set(programs.flatMap(this.#listReached)), ({ dd }) => dd.toUpperCase());
  }

  /** Adds to each SELECT entry how its file is opened, and which data sets that may be. */
  link(report: Report): void {
    for (const { site, dd, accesses, datasets } of [...this.#files.values()].flat()) {
      for (const kind of accesses.size > 0 ? accesses : ["use" as const])
        report.add(site, kind, dd, judge([...datasets]));
    }
  }
}
