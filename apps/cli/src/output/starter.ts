import type { ModelSettings } from "@ancalagon/contracts";

/** This file lies beside the config, so that editors complete its keys with no network. */
export const SCHEMA_FILE = "ancalagon.schema.json";

const ADDRESS_HINTS = `# base_url = "http://127.0.0.1:8080/v1"   # default: OPENAI_BASE_URL, then OpenAI
# api_key_env = "MY_SERVER_KEY"           # that server's key, if it needs one`;

/** Returns the config that `init` writes. */
export function makeStarterConfig(model: ModelSettings): string {
  const lines = Object.entries(model).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return `#:schema ./${SCHEMA_FILE}
# Paths start at this file's folder. \`ancalagon check\` lists any faults.

[workspace]
read_roots = ["."]   # what agents may read
write_roots = []     # and what they may write

[model]
${[...lines, ...(model.base_url === undefined ? [ADDRESS_HINTS] : [])].join("\n")}

[run]
role = "investigator"
goal = "What is in this folder, and what is it for?"

[roles.investigator]
profile = "Answering"
behaviour = "You investigate code that is new to you. Say only what you have read, and list the files that you read."
answer = { module = "./contracts.ts", name = "Report" }
tools = ["list_dir", "ripgrep", "read_file"]
budget = { turns = 20, tool_calls = 60 }

# Code, not the model, decides whether an answer stands.
[roles.investigator.before]
submit_answer = [{ module = "@ancalagon/tools", name = "citedFilesExist" }]
`;
}

/** The contracts file that `init` writes. */
export const STARTER_CONTRACTS = `// This file needs no build step, and no node_modules beside it.
import * as v from "valibot";

/** The shape of the answer. The model is shown it, and an answer that does not fit is refused. */
export const Report = v.object({
  summary: v.pipe(v.string(), v.description("Your answer, in a few sentences")),
  files: v.pipe(v.array(v.string()), v.description("The files that it rests on")),
});
`;
