import { errorMessage, PurePath, type PathLike } from "@ancalagon/fs";
import type { Tool } from "@ancalagon/tools";
import * as v from "valibot";
import type { McpConnection, ServerEnvironment } from "./connect.ts";
import { createLink, type McpLink } from "./link.ts";
import { McpServer } from "./settings.ts";
import { adaptTool, nameTool } from "./tool.ts";

/** Some MCP servers. Each is connected to when the first of its tools is asked for, and again if it is lost. */
export interface McpServers {
  /** Returns the tool called `<server>_<tool>`, or rejects with the reason when it cannot be had. */
  tool(name: string): Promise<Tool>;
  close(this: void): Promise<void>;
}

/** `settings` are the `[mcp.<name>]` tables. Programs start in `cwd`, and are stopped by `close`. */
export function mcpServers(
  settings: Readonly<Record<string, v.InferInput<typeof McpServer>>>,
  { cwd = ".", env = process.env }: { readonly cwd?: PathLike; readonly env?: ServerEnvironment["env"] } = {},
): McpServers {
  const servers = Object.entries(v.parse(v.record(v.string(), McpServer), settings));
  const links = new Map<string, { link: McpLink; first: Promise<McpConnection> }>();

  return {
    async tool(wanted) {
      const found = servers.find(([name]) => wanted.startsWith(`${name}_`));
      if (!found) throw new Error(`no [mcp.<name>] table has a name that ${wanted} starts with`);
      const [name, server] = found;
      const link = links.get(name)?.link ?? createLink(server, { cwd: PurePath.of(cwd), env });
      const first = links.get(name)?.first ?? link.open();
      links.set(name, { link, first });
      const { tools } = await first.catch((error: unknown) => {
        throw new Error(`the server [mcp.${name}] cannot be used: ${errorMessage(error)}`, { cause: error });
      });
      const stray = Object.keys(server.effects).find((key) => key !== "*" && !tools.some((tool) => tool.name === key));
      if (stray !== undefined) {
        const known = tools.map((tool) => tool.name).join(", ");
        throw new Error(`mcp.${name}.effects names ${stray}, which the server does not have. It has: ${known}`);
      }
      const [listed, twin] = tools.filter((tool) => nameTool(name, tool) === wanted);
      if (listed && twin) throw new Error(`${wanted} could mean the server's ${listed.name} or its ${twin.name}`);
      if (listed) return adaptTool(wanted, listed, server, link);
      throw new Error(
        `there is no tool "${wanted}". Available: ${tools.map((tool) => nameTool(name, tool)).join(", ")}`,
      );
    },

    async close() {
      const closing = [...links.values()].map(({ link }) => link.close());
      links.clear();
      await Promise.all(closing);
    },
  };
}
