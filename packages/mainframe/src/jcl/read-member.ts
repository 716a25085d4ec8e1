import { mergeRanges, type Outline, type SymbolDefinition } from "@ancalagon/graph";
import { define, spanLines, type Card } from "../cards.ts";
import { readResources, type Resource } from "../cics/csd.ts";
import { nameMember } from "../estate/member-names.ts";
import { readStatements, type Statement } from "./statements.ts";

/** A unit is a job or a procedure. One with no `header` has what stands outside those, as a member for INCLUDE does. */
export interface Unit {
  readonly path: string;
  readonly header?: Statement;
  readonly definition?: SymbolDefinition;
  readonly statements: Statement[];
  /** These procedures stand in a job's own stream. */
  readonly procedures: Map<string, Unit>;
}

export interface JclMember extends Outline {
  readonly units: readonly Unit[];
  readonly steps: ReadonlyMap<Statement, SymbolDefinition>;
  /** The data of these DD statements defines CICS resources. */
  readonly resources: ReadonlyMap<Statement, readonly Resource[]>;
}

const KINDS = new Map([
  ["JOB", "job"],
  ["PROC", "procedure"],
  ["EXEC", "step"],
  ["DD", "dd"],
]);

function defineStatement(statement: Statement, parent: SymbolDefinition | undefined): SymbolDefinition {
  const { path, operation, operands, last } = statement;
  const kind = KINDS.get(operation) ?? "";
  const name = statement.name || (kind === "procedure" && nameMember(path)) || `(unnamed ${kind})`;
  return define(
    { kind, name, signature: `${statement.name} ${operation} ${operands}`, first: statement, last },
    parent,
  );
}

/** Sorts a member's statements into its jobs and procedures. */
function findUnits(path: string, statements: readonly Statement[]): Map<Statement, Unit> {
  const owners = new Map<Statement, Unit>();
  let outer: Unit = { path, statements: [], procedures: new Map() };
  let unit = outer;
  for (const statement of statements) {
    const { operation, name } = statement;
    if (operation === "JOB" || operation === "PROC") {
      const definition = defineStatement(statement, operation === "PROC" ? outer.definition : undefined);
      unit = { path, header: statement, definition, statements: [], procedures: new Map() };
      if (operation === "JOB") outer = unit;
      else outer.procedures.set(name.toUpperCase(), unit);
    } else if (operation !== "PEND") unit.statements.push(statement);
    for (const { definition } of [outer, unit]) if (definition) definition.end_line = statement.last.line;
    owners.set(statement, unit);
    if (operation === "PEND") unit = outer;
  }
  return owners;
}

export function readJcl(cards: readonly Card[]): JclMember {
  const { statements, strays } = readStatements(cards);
  const owners = findUnits(cards[0]?.path ?? "", statements);
  const definitions: SymbolDefinition[] = [];
  const steps = new Map<Statement, SymbolDefinition>();
  const resources = new Map<Statement, Resource[]>();
  let [step, dd]: (SymbolDefinition | undefined)[] = [];
  for (const [statement, unit] of owners) {
    const { operation, name, data = [] } = statement;
    if (statement === unit.header || operation === "PEND") step = undefined;
    if (statement === unit.header && unit.definition) definitions.push(unit.definition);
    if (operation === "EXEC") {
      definitions.push((step = defineStatement(statement, unit.definition)));
      steps.set(statement, step);
    }
    if (operation !== "DD") continue;
    // A DD statement with no name adds a data set to the one before it.
    if (name !== "") definitions.push((dd = defineStatement(statement, step ?? unit.definition)));
    for (const holder of [step, dd]) if (holder) holder.end_line = statement.last.line;
    const defined = readResources(data);
    resources.set(statement, defined);
    for (const { definition } of defined) definitions.push(definition);
  }
  const gaps = mergeRanges(strays.map((card) => spanLines(card)));
  return { units: [...new Set(owners.values())], steps, resources, definitions, gaps };
}
