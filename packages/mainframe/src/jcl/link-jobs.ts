import type { Estate } from "../estate/estate.ts";
import { StepLinker } from "./link-step.ts";
import { readOperands, substitute, type Symbols } from "./operands.ts";
import type { Unit } from "./read-member.ts";
import type { Statement } from "./statements.ts";
import { overrideSteps, type Dd, type Step } from "./step.ts";
import { IMS_PROCEDURES } from "./utilities.ts";

/** The system lets procedures and included members nest so deep. */
const MOST_DEPTH = 15;

/** A job may come to so many statements and symbols, where the system allows it 255 steps. */
const MOST_WORK = 500_000;

/** This goes through one job as the system would: into its procedures and included members, with its symbols. */
class JobLinker {
  /** It has come to these statements, which include the DDs that it overrides. */
  readonly reached = new Set<Statement>();
  readonly #estate: Estate;
  readonly #job: Unit;
  readonly #steps: StepLinker;
  readonly #open = new Set<Unit>();
  #work = 0;

  constructor(estate: Estate, job: Unit, linked: ReadonlySet<Statement> = new Set()) {
    this.#estate = estate;
    this.#job = job;
    this.#steps = new StepLinker(estate, job, linked);
  }

  /** Does something inside a unit, unless that would never end. */
  #enter(unit: Unit, work: () => void): void {
    const isEndless = this.#open.has(unit) || this.#open.size > MOST_DEPTH;
    if (isEndless)
      return this.#estate.report.addReason(this.#job.path, "its procedures or included members nest too deep");
    this.#open.add(unit);
    work();
    this.#open.delete(unit);
  }

  #spend(work: number): boolean {
    const isAllowed = (this.#work += work) <= MOST_WORK && this.#estate.spend(work);
    if (!isAllowed)
      this.#estate.report.addReason(this.#job.path, "its procedures and included members make it too long");
    return isAllowed;
  }

  /** Lists a unit's steps, and the DD statements before the first of them. */
  #listSteps(unit: Unit, first: Symbols, given: Symbols): { steps: Step[]; dds: Dd[] } {
    const [steps, leading]: [Step[], Dd[]] = [[], []];
    let [symbols, dds, from] = [first, leading, unit.definition ?? unit.path];
    const read = (statement: Statement) => {
      if (!this.#spend(1 + statement.operands.length / 20 + (statement.data?.length ?? 0))) return;
      this.reached.add(statement);
      const { operation, name } = statement;
      const operands = readOperands(statement, symbols);
      if (operation === "SET" && this.#spend(symbols.size / 10))
        symbols = new Map([...symbols, ...toSymbols(operands), ...given]);
      else if (operation === "DD")
        dds.push({ statement, operands, symbols, from, name: name.toUpperCase() || (dds.at(-1)?.name ?? "") });
      else if (operation === "EXEC") {
        [dds, from] = [[], this.#estate.findStep(statement)];
        steps.push({ statement, operands, symbols, from, dds });
      } else if (operation === "INCLUDE") {
        const included = this.#steps.linkMember(
          "include",
          { statement, operands, symbols, from },
          operands.get("MEMBER"),
        );
        if (included) this.#enter(included, () => included.statements.forEach(read));
      }
    };
    unit.statements.forEach(read);
    return { steps, dds: leading };
  }

  #linkStep(step: Step): void {
    const { operands } = step;
    if (operands.has("PGM")) return this.#steps.link(step);
    const name = operands.get("PROC") ?? operands.get("");
    const procedure = this.#steps.linkMember("procedure", step, name);
    if (procedure) return this.#enter(procedure, () => this.link(procedure, step));
    const program = IMS_PROCEDURES.has(name?.value ?? "") ? operands.get("MBR") : undefined;
    const dds = step.dds.map((dd) => ({ ...dd, name: dd.name.replace(/.*\./, "") }));
    this.#steps.link({ ...step, dds, operands: new Map(program && [["PGM", program]]) });
  }

  /** The symbols that a caller gives come before a procedure's defaults, and those before what the job has set. */
  link(unit: Unit, caller?: Step): void {
    const { header } = unit;
    const around = caller?.symbols ?? new Map<string, string>();
    if (!this.#spend(around.size / 10)) return;
    const given = new Map(toSymbols(caller?.operands ?? new Map()));
    const symbols = new Map([...around, ...given]);
    // A default may use those before it.
    for (const [name, { written }] of header?.operation === "PROC" ? readOperands(header, around) : [])
      if (!given.has(name)) symbols.set(name, substitute(written, symbols));
    const own = this.#listSteps(unit, symbols, given);
    const { steps, strays } = caller ? overrideSteps(own.steps, caller) : { steps: own.steps, strays: [] };
    this.#steps.linkDds([...own.dds, ...strays]);
    for (const step of steps) this.#linkStep(step);
  }
}

const toSymbols = (operands: Step["operands"]) => [...operands].map(([name, { value }]) => [name, value] as const);

/** Adds the references of all jobs, and then of what no job comes to, by its own defaults. */
export function linkJobs(estate: Estate): void {
  const { jobs = [], others = [] } = Object.groupBy(estate.units, ({ header }) =>
    header?.operation === "JOB" ? "jobs" : "others",
  );
  const linked = new Set<Statement>();
  for (const job of jobs) {
    const linker = new JobLinker(estate, job);
    linker.link(job);
    for (const statement of linker.reached) linked.add(statement);
  }
  for (const unit of others) new JobLinker(estate, unit, linked).link(unit);
}
