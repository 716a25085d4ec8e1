import type { Token } from "../cobol/tokens.ts";
import { linkCall, linkParameters } from "./calls.ts";
import type { Context } from "./context.ts";
import { linkCommand } from "./exec-cics.ts";
import { linkSql } from "./exec-sql.ts";
import { FILE_VERBS, linkFileStatement } from "./files.ts";
import { linkAlter, linkJumps, linkRange } from "./labels.ts";
import { linkMoves } from "./moves.ts";
import { readOperands } from "./operands.ts";

/** Links the paragraphs that a statement names, and returns its other tokens after the verb. */
function linkLabels(context: Context, verb: string, tokens: readonly Token[]): readonly Token[] {
  if (verb === "PERFORM") return linkRange(context, tokens);
  if (verb === "GO") return linkJumps(context, tokens);
  if (verb !== "SORT" && verb !== "MERGE" && verb !== "XML") return tokens;
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.key === "PROCEDURE") parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.flatMap((part, index) => (index === 0 ? part : linkRange(context, part)));
}

/** Adds the references of one statement. */
export function linkStatement(context: Context, tokens: readonly Token[]): void {
  const [verb = "", second] = [tokens[0]?.key, tokens[1]];
  if (verb === "EXEC") return (second?.key === "SQL" ? linkSql : linkCommand)(context, tokens.slice(2));
  if (verb === "ALTER") return linkAlter(context, tokens.slice(1));
  const operands = readOperands(linkLabels(context, verb, tokens.slice(1)), context.scope);
  const entry = verb === "SET" ? operands.find(({ before }) => before === "ENTRY") : undefined;
  if (entry) context.follow(entry, "use", (name, site) => context.findProgram(name, site));
  if (verb === "CALL") linkCall(context, operands);
  else if (verb === "PROCEDURE") linkParameters(context, context.program, operands);
  else if (verb === "ENTRY" && second)
    linkParameters(context, context.define([{ first: second }])[0] ?? context.program, operands);
  else if (FILE_VERBS.has(verb)) linkFileStatement(context, verb, operands);
  else linkMoves(context, tokens, operands);
}
