import { described } from "@ancalagon/contracts";
import type { PurePath } from "@ancalagon/fs";
import type { Tool } from "@ancalagon/tools";
import * as v from "valibot";
import type { McpServers } from "./servers.ts";
import { McpServer } from "./settings.ts";

const NAME_RULE = "a server's name is 1 to 24 letters, digits or -";
const Servers = v.record(v.pipe(v.string(), v.regex(/^[A-Za-z\d-]{1,24}$/, NAME_RULE)), McpServer);

const tables = {
  mcp: described("Model Context Protocol servers, whose tools a role can name.", v.optional(Servers, {})),
};

const readServers = (config: unknown) => v.parse(v.object(tables), config).mcp;

/** The part of the runtime's `Project` that this uses. The package also serves a lone agent, so it does not import the runtime. */
interface McpProject {
  readonly config: unknown;
  readonly base: PurePath;
  readonly host: { readonly env: Readonly<Record<string, string | undefined>> };
  defer(release: () => Promise<void>): void;
}

const connected = new WeakMap<McpProject, McpServers>();

async function loadTool(name: string, { project }: { readonly project: McpProject }): Promise<Tool> {
  const { mcpServers } = await import("./servers.ts");
  let servers = connected.get(project);
  if (!servers) {
    servers = mcpServers(readServers(project.config), { cwd: project.base, env: project.host.env });
    connected.set(project, servers);
    project.defer(servers.close);
  }
  return servers.tool(name);
}

/** What this package adds to a host. */
export const MCP_ADD_ON = {
  tables,
  listSecretVariables: (config: unknown) =>
    Object.values(readServers(config)).flatMap((server) => [...server.pass_env, ...Object.values(server.headers_env)]),
  tools: {
    list: (config: unknown) => Object.keys(readServers(config)).map((server) => `${server}_*`),
    load: loadTool,
  },
};
