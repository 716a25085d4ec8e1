import type { ReferenceKind, SymbolDefinition, Target } from "@ancalagon/graph";
import { present, type Card, type Place } from "../cards.ts";
import type { Estate } from "../estate/estate.ts";
import { at, UNRESOLVED, type Found } from "../estate/report.ts";
import { linkResources } from "../cics/link-resources.ts";
import { listParts, substitute, type Operand } from "./operands.ts";
import type { Unit } from "./read-member.ts";
import type { Statement } from "./statements.ts";
import type { Dd, Instance, Step } from "./step.ts";
import {
  findDb2Program,
  findImsProgram,
  findUtilityAccess,
  listAccesses,
  listCommandPrograms,
  TSO,
  type Named,
} from "./utilities.ts";

const getDataset = ({ operands }: Dd) =>
  operands.get("")?.value === "DUMMY" ? undefined : (operands.get("DSN") ?? operands.get("DSNAME"));

const findMemberName = (dataset: string) => /\(([A-Z$#@][\w$#@]*)\)$/.exec(dataset)?.[1];

/** Says what a DD's disposition alone tells. A data set that exists may be read or written. */
function judgeDisposition({ operands, name }: Dd): ReferenceKind {
  const [status = "", end] = listParts(operands.get("DISP")?.value);
  return /^(?:NEW|MOD|)$/.test(status) || (end === "DELETE" && !name.startsWith("SYSUT")) ? "write" : "use";
}

/** This adds the references of one job's steps. */
export class StepLinker {
  readonly #estate: Estate;
  readonly #job: Unit;
  /** These statements already have their references, from the jobs that come to them. */
  readonly #linked: ReadonlySet<Statement>;
  /** A later DD may refer back to these, as in DSN=*.STEP.DD. */
  readonly #earlier = new Map<string, string>();

  constructor(estate: Estate, job: Unit, linked: ReadonlySet<Statement>) {
    this.#estate = estate;
    this.#job = job;
    this.#linked = linked;
  }

  /** A procedure's line has the targets of all jobs. So where a symbol decides, each job's own step gets its target as well. */
  #add({ from }: Instance, kind: ReferenceKind, operand: Operand, found: Found, caller?: Step): void {
    const { report } = this.#estate;
    const { written, value } = operand;
    const isVariable = written.toUpperCase() !== value;
    report.merge(at(operand, from), kind, written, isVariable ? { ...found, values: [value] } : found);
    if (caller && from !== caller.from && isVariable) report.add(at(caller.statement, caller.from), kind, value, found);
  }

  /** Links the name of a procedure or of a member to include, and returns what it names. */
  linkMember(kind: "procedure" | "include", instance: Instance, name: Operand | undefined): Unit | undefined {
    if (!name || this.#linked.has(instance.statement)) return undefined;
    const own = kind === "procedure" ? this.#job.procedures.get(name.value) : undefined;
    const { unit, found } = this.#estate.findUnit(kind, name.value, at(name, instance.from), own);
    this.#add(instance, kind === "include" ? "import" : "run", name, found);
    return unit;
  }

  /** Returns the cards of a DD. They are not whole if some are in a data set that is not in the folder. */
  #readCards(dds: readonly Dd[], wanted: string): { cards: Card[]; isWhole: boolean } {
    const parts = dds
      .filter(({ name }) => name === wanted)
      .map((dd) => {
        const dataset = getDataset(dd);
        const name = findMemberName(dataset?.value ?? "");
        const cards = dataset ? name && this.#estate.findCards(name, at(dataset, dd.from)) : (dd.statement.data ?? []);
        return cards ? cards.map((card) => ({ ...card, text: substitute(card.text, dd.symbols) })) : undefined;
      });
    return { cards: present(parts).flat(), isWhole: !parts.includes(undefined) };
  }

  /** Lists the programs that a launcher runs. If the cards that name one are not there, the step gets an unresolved reference. */
  #listLaunched(step: Step, launcher: Operand): Named[] {
    const parameter = step.operands.get("PARM");
    const read = (dd: string) => {
      const { cards, isWhole } = this.#readCards(step.dds, dd);
      const given = dd === "SYSTSIN" && parameter ? [{ ...parameter, text: parameter.value }] : [];
      const named = dd === "SYSTSIN" ? listCommandPrograms([...given, ...cards]) : findDb2Program(cards);
      if (!isWhole && named.length === 0) this.#estate.report.add(at(launcher, step.from), "run", dd, UNRESOLVED);
      return named;
    };
    if (launcher.value !== "DFSRRC00") return TSO.has(launcher.value) ? read("SYSTSIN") : [];
    const programs = findImsProgram(parameter);
    return programs[0]?.name === "DSNMTV01" ? [...programs, ...read("DDITV02")] : programs;
  }

  /** Links the programs that a step runs, and returns those that are in the folder. */
  #linkPrograms(step: Step, program: Operand): Target[] {
    const { report } = this.#estate;
    const find = (name: string, place: Place) =>
      /[&*%]/.test(name) ? UNRESOLVED : this.#estate.find("program", name, at(place, step.from));
    const own = find(program.value, program);
    this.#add(step, "run", program, own, step.caller);
    const others = this.#listLaunched(step, program).flatMap((named) => {
      const found = find(named.name, named);
      // What a job gives a procedure to run belongs to the job's step.
      const { caller } = step;
      const isGiven = caller && named.path === caller.statement.path && named.line >= caller.statement.line;
      if (isGiven) report.add(at(named, caller.from), "run", named.name, found);
      else report.merge(at(named, step.from), "run", named.name, found);
      if (caller && !isGiven) report.add(at(caller.statement, caller.from), "run", named.name, found);
      return found.to;
    });
    return [...own.to, ...others];
  }

  /** Links the data sets that IDCAMS is told about, and returns what it does with each DD. */
  #linkCommands(step: Step): Map<string, ReferenceKind> {
    const { report, datasets } = this.#estate;
    const byDd = new Map<string, ReferenceKind>();
    let defined: Target | undefined;
    for (const access of listAccesses(this.#readCards(step.dds, "SYSIN").cards)) {
      const { kind, of, name } = access;
      if (of === "dd") byDd.set(name, kind);
      else {
        const found = datasets.find(name, access, { isDefined: of === "new dataset" });
        report.merge(at(access, (of === "related dataset" && defined) || step.from), kind, name, found);
        if (of === "new dataset") [defined] = found.to;
      }
    }
    return byDd;
  }

  /** Returns the name of a DD's data set, with any reference to an earlier DD followed. */
  #nameDataset(dd: Dd, written: string, step: Step | undefined): string | undefined {
    const [caller = "", own = ""] = [step?.caller, step].map((one) => one?.statement.name.toUpperCase());
    const [name = "", earlier = own, outer] = written.slice(2).split(".").toReversed();
    const find = (prefix: string) => this.#earlier.get(`${prefix}.${earlier}.${name}`);
    const dataset = written.startsWith("*.") ? (find(outer ?? caller) ?? find("")) : written;
    if (dataset) this.#earlier.set(`${caller}.${own}.${dd.name}`, dataset);
    return dataset;
  }

  /** `listKinds` says what the step does with a DD, which is joined to `dataset`. */
  linkDds(dds: readonly Dd[], step?: Step, listKinds?: (dd: Dd, dataset: readonly Target[]) => ReferenceKind[]): void {
    const estate = this.#estate;
    for (const dd of dds.filter(({ statement }) => !this.#linked.has(statement))) {
      linkResources(estate, estate.listResources(dd.statement), dd.symbols);
      const written = getDataset(dd);
      const operand = written?.value === "NULLFILE" || written?.value === "" ? undefined : written;
      const name = operand && this.#nameDataset(dd, operand.value, step);
      const found = operand && name ? estate.datasets.find(name, operand, { job: this.#job.definition }) : UNRESOLVED;
      const known = listKinds?.(dd, found.to) ?? [];
      if (!operand) continue;
      for (const kind of known.length > 0 ? known : [judgeDisposition(dd)])
        this.#add(dd, kind, operand, found, step?.caller);
      const member = findMemberName(operand.value);
      if (member !== undefined && judgeDisposition(dd) === "use")
        estate.linkControl(member, at(operand, dd.from), /^(?:SYSIN|SYSTSIN|TOOLIN)$/.test(dd.name));
    }
  }

  link(step: Step): void {
    const { report, files } = this.#estate;
    const program = this.#linked.has(step.statement) ? undefined : step.operands.get("PGM");
    const byDd = files.listByDd(program ? this.#linkPrograms(step, program) : []);
    const commands = program?.value === "IDCAMS" ? this.#linkCommands(step) : undefined;
    this.linkDds(step.dds, step, (dd, datasets) => {
      const joined = byDd.get(dd.name) ?? [];
      const to: SymbolDefinition[] = joined.map(({ definition }) => definition);
      if (to.length > 0 && dd.statement.name !== "")
        report.merge(at(dd.statement, dd.from), "use", dd.name, { status: "resolved", to });
      for (const file of joined) for (const dataset of datasets) file.datasets.add(dataset);
      const kinds = [...new Set(joined.flatMap(({ accesses }) => [...accesses]))];
      return kinds.length > 0
        ? kinds
        : present([commands?.get(dd.name) ?? findUtilityAccess(step.operands.get("PGM")?.value ?? "", dd.name)]);
    });
  }
}
