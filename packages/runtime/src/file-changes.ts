import { parseJson } from "@ancalagon/contracts";
import type { Exchange } from "@ancalagon/session";
import * as v from "valibot";

/** The built-in tools that change one file, which they name, through the workspace. */
export const FILE_TOOLS = ["write_file", "append_file", "edit_file", "edit_json", "delete_file"];

/** The path that a call names, unless the call failed. */
export function fileChangedBy({ call, result }: Exchange): string[] {
  const args = parseJson(v.object({ path: v.string() }), call.arguments);
  return args.kind === "valid" && !result?.blocks[0].is_error ? [args.value.path] : [];
}
