import type { Target } from "@ancalagon/graph";
import type { Card, Place } from "../cards.ts";
import type { Resource } from "../cics/csd.ts";
import type { Unit } from "../jcl/read-member.ts";
import type { Statement } from "../jcl/statements.ts";
import { Catalog } from "./catalog.ts";
import { Datasets } from "./datasets.ts";
import type { Member } from "./members.ts";
import { Parameters } from "./parameters.ts";
import { ProgramFiles } from "./program-files.ts";
import { EXTERNAL, judge, Report, UNRESOLVED, type Found, type Site } from "./report.ts";
import type { TableMention } from "./tables.ts";

/** An estate is all the members of a folder, with what linking has found among them so far. */
export class Estate {
  readonly members: ReadonlyMap<string, Member>;
  readonly catalog: Catalog;
  readonly report: Report;
  readonly datasets: Datasets;
  readonly files = new ProgramFiles();
  readonly parameters = new Parameters();
  readonly tables: TableMention[] = [];
  readonly units: readonly Unit[];
  /** Something other than itself names each of these. */
  readonly used = new Set<Target>();
  #work: number;

  /** The members have `length` characters in all, by which the work and the references are bounded. */
  constructor(members: readonly Member[], paths: readonly string[], length: number) {
    this.members = new Map(members.map((member) => [member.path, member]));
    this.catalog = new Catalog(this.members, paths);
    this.report = new Report(1_000_000 + length / 10);
    this.datasets = new Datasets(this.report);
    this.units = members.flatMap((member) => (member.kind === "jcl" ? member.units : []));
    this.#work = 10_000_000 + 3 * length;
  }

  /** So many more tokens may be copied. */
  get work(): number {
    return Math.max(0, this.#work);
  }

  /** Counts some work, and returns whether it was allowed. */
  spend(work: number): boolean {
    return (this.#work -= work) >= 0;
  }

  /** Judges the candidates for a name. With none, it notes the member as missing, unless a file that was not read may be it. */
  settle(kind: string, name: string, place: Place, candidates: readonly Target[], user?: Target): Found {
    for (const target of candidates) if (target !== user) this.used.add(target);
    if (candidates.length > 0) return judge(candidates);
    const unread = this.catalog.listUnread(kind, name);
    if (unread.length > 0) return { status: "possible", to: unread };
    this.report.addMissing(kind, name.toUpperCase(), place);
    return EXTERNAL;
  }

  /** Finds a program, a transaction or a file of CICS. `user` is the program that names it. */
  find(kind: string, name: string, site: Site, user?: Target): Found {
    return this.settle(kind, name, site, this.catalog.listSymbols(kind, name, site.path), user);
  }

  /** Finds a procedure or a member to include. `own` is the one of that name in the job itself. */
  findUnit(
    kind: "procedure" | "include",
    name: string,
    site: Site,
    own: Unit | undefined,
  ): { unit?: Unit; found: Found } {
    if (name === "" || /[&%]/.test(name)) return { found: UNRESOLVED };
    const units = own ? [own] : this.catalog.listUnits(name, site.path);
    const targets = units.map(({ definition, path }) => (kind === "procedure" && definition) || path);
    return { unit: units[0], found: this.settle(kind, name, site, targets) };
  }

  #listControl(name: string, { path }: Place) {
    return this.catalog.listMembers(name, path).filter((member) => member.kind === "cards");
  }

  findCards(name: string, site: Site): readonly Card[] | undefined {
    const cards = this.#listControl(name, site)[0]?.cards;
    return cards && this.spend(cards.length * 10) ? cards : undefined;
  }

  /** Links the member that a DD takes its cards from. It may be of any kind, as a compiler's input is. One that `isNeeded` may be missing. */
  linkControl(name: string, site: Site, isNeeded: boolean): void {
    const control = this.#listControl(name, site);
    const unread = this.catalog.listUnread("control", name);
    const paths = control.length > 0 ? control.map(({ path }) => path) : unread;
    const isOther =
      paths.length === 0 &&
      (!isNeeded ||
        this.catalog.listMembers(name, site.path).length > 0 ||
        this.catalog.listUnread("program", name).length > 0);
    if (!isOther) this.report.merge(site, "use", name, this.settle("control", name, site, paths));
  }

  findStep(statement: Statement): Target {
    const member = this.members.get(statement.path);
    return (member?.kind === "jcl" && member.steps.get(statement)) || statement.path;
  }

  listResources(statement: Statement): readonly Resource[] {
    const member = this.members.get(statement.path);
    return (member?.kind === "jcl" && member.resources.get(statement)) || [];
  }
}
