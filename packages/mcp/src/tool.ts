import { contractFromSchema, isRecord, Refusal } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import { defineTool, type Tool } from "@ancalagon/tools";
import type { CallToolResult, Tool as Listed } from "@modelcontextprotocol/client";
import { describeMcpError, type McpConnection } from "./connect.ts";
import { hasEndedSession, type McpLink } from "./link.ts";
import { formatResult } from "./result.ts";
import type { McpServer } from "./settings.ts";

/** Returns what a role calls a server's tool. Characters that a model's API refuses in a name become "_". */
export function nameTool(server: string, tool: Listed): string {
  return `${server}_${tool.name.replaceAll(/[^\w-]/g, "_")}`.slice(0, 64);
}

const RESTARTED = "[The server has started afresh, so what earlier calls opened or selected there may be gone.]";

/** Makes one of a server's tools one of ours. Its effect comes from the config, as a server's hints are not trusted. */
export function adaptTool(name: string, listed: Listed, server: McpServer, link: McpLink): Tool {
  const effects = new Map(Object.entries(server.effects));
  const effect = effects.get(listed.name) ?? effects.get("*") ?? "unsafe";

  async function open(lost: McpConnection | undefined): Promise<McpConnection> {
    const connection = await link.open(lost).catch((error: unknown) => {
      const what = lost ? "gave no result" : "was not called";
      throw new Refusal(`${name} ${what}: its server was lost, and did not come back: ${errorMessage(error)}`, {
        cause: error,
      });
    });
    // The model chose this call for a program that no longer exists, and it might now act on something else.
    if (!lost && effect === "unsafe" && link.takeRestart())
      throw new Refusal(`${name} was not called. ${RESTARTED} Call it again if it is still right.`);
    return connection;
  }

  /** Starts a program that has died, so that the model hears of it now and its next call need not be refused. */
  async function describeRestart({ client }: McpConnection): Promise<string> {
    if (!client.transport) await Promise.allSettled([link.open()]);
    return link.takeRestart() ? ` ${RESTARTED}` : "";
  }

  /** A call is made once more if the server never read it, or if the program died in it and it is safe to repeat. */
  async function call(
    args: Record<string, unknown>,
    signal: AbortSignal,
    lost?: McpConnection,
  ): Promise<CallToolResult> {
    const connection = await open(lost);
    const { client } = connection;
    try {
      return await client.callTool(
        { name: listed.name, arguments: args },
        { signal, timeout: server.timeout_s * 1000 },
      );
    } catch (error) {
      const isUnread = hasEndedSession(error, connection);
      const mayRepeat = isUnread || (!client.transport && effect !== "unsafe");
      if (mayRepeat && !lost && !signal.aborted) return call(args, signal, connection);
      const doubt =
        effect === "unsafe" && !isUnread ? " It may or may not have taken effect; find out before you repeat it." : "";
      const end = client.transport ? "" : connection.describeEnd();
      const restart = signal.aborted ? "" : await describeRestart(connection);
      throw new Refusal(`${name} gave no result: ${describeMcpError(error)}${end}.${doubt}${restart}`, {
        cause: error,
      });
    }
  }

  return defineTool({
    name,
    description: listed.description ?? listed.title ?? "",
    input: contractFromSchema(listed.inputSchema),
    effect,
    async run(args, { signal }) {
      const result = await call(isRecord(args) ? args : {}, signal);
      const text = formatResult(result) + (link.takeRestart() ? `\n${RESTARTED}` : "");
      if (result.isError) throw new Refusal(`${name} failed: ${text}`);
      return text;
    },
  });
}
