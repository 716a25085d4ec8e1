import { Address, described, Seconds, SecretHeaders, Variable } from "@ancalagon/contracts";
import * as v from "valibot";

const Words = v.array(v.string(), "must be a list of words");

/** An `[mcp.<name>]` table. It holds no secret, only the names of variables that do. */
export const McpServer = v.strictObject({
  command: described(
    "A program, or a list of it and its arguments, which is spoken to over stdio.",
    v.optional(
      v.pipe(v.union([v.string(), Words], "must be a program, or a list of words"), v.nonEmpty("must not be empty")),
    ),
  ),
  args: described("The arguments that follow the command.", v.optional(Words)),
  env: described(
    "Variables for the program. They are stored with the run, so put secrets in pass_env.",
    v.optional(v.record(v.string(), v.string()), {}),
  ),
  pass_env: described("Variables of yours that the program is given.", v.optional(v.array(Variable), [])),
  url: described("The address of a server that speaks HTTP, in place of a command.", v.optional(Address)),
  headers_env: described("A header's name, and the variable that holds its value.", v.optional(SecretHeaders, {})),
  effects: described(
    'What each tool does to the world, by the server\'s name for it, or "*" for the rest.',
    v.optional(v.record(v.string(), v.picklist(["none", "repeatable", "unsafe"])), {}),
  ),
  timeout_s: described("The longest wait for the server to start, or to answer a call.", v.optional(Seconds, 120)),
});
export type McpServer = v.InferOutput<typeof McpServer>;
