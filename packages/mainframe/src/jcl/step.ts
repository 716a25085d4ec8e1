import { addTo, type Target } from "@ancalagon/graph";
import type { Operand, Symbols } from "./operands.ts";
import type { Statement } from "./statements.ts";

/** This is a statement as one job has it, with that job's symbols replaced. */
export interface Instance {
  readonly statement: Statement;
  readonly operands: ReadonlyMap<string, Operand>;
  readonly symbols: Symbols;
  /** This is the step that it belongs to where it is written. */
  readonly from: Target;
}

export interface Dd extends Instance {
  /** A DD statement with no name has that of the one before it. */
  readonly name: string;
}

export interface Step extends Instance {
  readonly dds: readonly Dd[];
  /** This is the job's own step, if this one belongs to a procedure. */
  readonly caller?: Step;
}

/** Returns whether a DD statement says where its data is, and does not just change something about that. */
const hasSource = ({ operands }: Dd) => ["", "DSN", "DSNAME", "SYSOUT", "PATH"].some((key) => operands.get(key)?.value);

function overrideDds(own: readonly Dd[], overrides: readonly Dd[]): Dd[] {
  const byName = Map.groupBy(overrides, ({ name }) => name);
  const merged = own.map((dd) => {
    const override = byName.get(dd.name)?.shift();
    if (!override) return dd;
    if (!hasSource(override)) return { ...dd, operands: new Map([...dd.operands, ...override.operands]) };
    return {
      ...override,
      operands: new Map([...[...dd.operands].filter(([key]) => key === "DISP"), ...override.operands]),
    };
  });
  return [...merged, ...[...byName.values()].flat()];
}

/** Returns a procedure's steps with the DD statements and parameters that their caller gives them. `strays` are for no step. */
export function overrideSteps(steps: readonly Step[], caller: Step): { steps: Step[]; strays: Dd[] } {
  const nameStep = (step: Step | undefined) => step?.statement.name.toUpperCase() ?? "";
  // A DD that names no step is for the last one that was named, or else the first.
  let current = nameStep(steps[0]);
  const overrides = new Map<string, Dd[]>();
  for (const dd of caller.dds) {
    const [name = "", step = current] = dd.name.split(".").toReversed();
    current = step;
    addTo(overrides, step, { ...dd, name });
  }
  const changed = steps.map((step, index) => {
    const name = nameStep(step);
    const parameter = caller.operands.get(`PARM.${name}`) ?? (index === 0 ? caller.operands.get("PARM") : undefined);
    const operands = parameter ? new Map([...step.operands, ["PARM", parameter]]) : step.operands;
    const dds = overrideDds(step.dds, overrides.get(name) ?? []);
    overrides.delete(name);
    return { ...step, operands, dds, caller: caller.caller ?? caller };
  });
  return { steps: changed, strays: [...overrides.values()].flat() };
}
