import type { McpServers } from "@ancalagon/mcp";
import type { AddOn, Setting } from "@ancalagon/runtime";
import { fetchUrl, unconfinedShell } from "@ancalagon/tools";

/** Takes the place of the built-in `shell`, for a config that opts out of the sandbox. */
const UNCONFINED: AddOn = {
  tools: ({ sandbox }) => (sandbox.strategy === "none" ? ["shell"] : []),
  load: () => Promise.resolve(unconfinedShell),
};

const FETCH: AddOn = {
  tools: () => ["fetch_url"],
  async load(_, { config: { fetch } }) {
    if (fetch.domains.length > 0) return fetchUrl(fetch.domains);
    throw new Error('it may fetch nothing; add a [fetch] table with domains = ["example.com"]');
  },
};

const CODE: AddOn = {
  tools: () => [
    "find_symbol",
    "outline",
    "structural_search",
    "query_json",
    "edit_json",
    "code_stats",
    "file_type",
    "diff_regions",
    "git_history",
  ],
  async load(name, { config }) {
    const { codeTools } = await import("@ancalagon/tools-code");
    const tool = codeTools({ lineRules: Object.values(config.line_rules) }).find((one) => one.name === name);
    if (!tool) throw new Error("the installed @ancalagon/tools-code does not have it");
    return tool;
  },
};

const connected = new WeakMap<Setting, McpServers>();

const MCP: AddOn = {
  tools: ({ mcp }) => Object.keys(mcp).map((server) => `${server}_*`),
  async load(name, setting) {
    const { mcpServers } = await import("@ancalagon/mcp");
    let servers = connected.get(setting);
    if (!servers) {
      servers = mcpServers(setting.config.mcp, { cwd: setting.base, env: setting.host.env });
      connected.set(setting, servers);
      setting.defer(servers.close);
    }
    return servers.tool(name);
  },
};

const TRAVERSALS: AddOn = {
  tools: () => ["check_traversal", "run_traversal"],
  load: async (...args) => (await import("@ancalagon/traversal")).traversalTool(...args),
  run: async (...args) => (await import("@ancalagon/traversal")).traversalRun(...args),
};

/** Each imports its package only in `load`, so a role that names none of its tools never pays for it. */
export const ADD_ONS: readonly AddOn[] = [CODE, UNCONFINED, FETCH, TRAVERSALS, MCP];
