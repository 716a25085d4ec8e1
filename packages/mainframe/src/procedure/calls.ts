import type { Target } from "@ancalagon/graph";
import type { Found } from "../estate/report.ts";
import type { Context } from "./context.ts";
import type { Operand } from "./operands.ts";
import type { Argument } from "../estate/parameters.ts";

const ARGUMENT_CLAUSES = new Set(["USING", "REFERENCE", "CONTENT", "VALUE"]);

/** Lists what stands in the places of a USING phrase. LENGTH OF takes a place too, but a subscript does not. */
const listArguments = (operands: readonly Operand[]) =>
  operands.filter(({ clause, role, before }) => ARGUMENT_CLAUSES.has(clause) && (role === "value" || before === "OF"));

export function passArgument(context: Context, operand: Operand, position: Argument["position"], callees: Found): void {
  const sources = operand.role === "value" && operand.before !== "OF" ? context.defineItems(operand.items) : [];
  for (const source of sources)
    context.compilation.estate.parameters.addArgument({
      site: context.place(operand.token),
      position,
      source,
      callees,
    });
}

export function linkCall(context: Context, [callee, ...rest]: readonly Operand[]): void {
  if (!callee) return;
  const { values, estate } = context.compilation;
  const given = listArguments(rest);
  const isResult = ({ clause, role }: Operand) => role === "value" && (clause === "RETURNING" || clause === "GIVING");
  context.use([callee, ...rest.filter((operand) => !isResult(operand))]);
  for (const result of rest.filter(isResult)) context.move(result, []);
  // The callee may change whatever it is given by reference.
  for (const operand of given)
    if (operand.role === "value" && (operand.clause === "USING" || operand.clause === "REFERENCE"))
      values.addWrite(operand, undefined);
  context.follow(
    callee,
    "call",
    (name, site) => context.findProgram(name, site),
    (found) => {
      for (const target of found.to) estate.files.addCall(context.program, target);
      for (const [position, operand] of given.entries()) passArgument(context, operand, position, found);
    },
  );
}

/** Notes the parameters of a PROCEDURE DIVISION header, or of an ENTRY statement. */
export function linkParameters(context: Context, entry: Target, operands: readonly Operand[]): void {
  const { estate } = context.compilation;
  context.use(operands);
  estate.files.addCall(entry, context.program);
  for (const [position, { items }] of listArguments(operands).entries())
    estate.parameters.addParameter(entry, position, context.defineItems(items)[0]);
}
