import * as v from "valibot";
import { Seconds, Address, Variable } from "./ports/model.ts";

const Words = v.array(v.string(), "must be a list of words");

/** An `[mcp.<name>]` table. It holds no secret, only the names of variables that do. */
export const McpServer = v.strictObject({
  /** A program, spoken to over stdio. Its arguments follow it in a list, or are `args`, as servers' manuals write them. */
  command: v.optional(
    v.pipe(v.union([v.string(), Words], "must be a program, or a list of words"), v.nonEmpty("must not be empty")),
  ),
  args: v.optional(Words),
  env: v.optional(v.record(v.string(), v.string()), {}),
  /** Variables of ours that the program is given. */
  pass_env: v.optional(v.array(Variable), []),
  url: v.optional(Address),
  /** Header name to the variable that holds its value. */
  headers_env: v.optional(v.record(v.string(), Variable), {}),
  /** By the server's name for a tool, or "*" for the rest. */
  effects: v.optional(v.record(v.string(), v.picklist(["none", "repeatable", "unsafe"])), {}),
  timeout_s: v.optional(Seconds, 120),
});
export type McpServer = v.InferOutput<typeof McpServer>;
