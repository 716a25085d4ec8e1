import { contractFromSchema, isRecord, Refusal } from "@ancalagon/contracts";
import { defineTool, type Tool } from "@ancalagon/tools";
import type { CallToolResult, Tool as Listed } from "@modelcontextprotocol/client";
import { describeMcpError, type McpConnection } from "./connect.ts";
import type { McpServer } from "./settings.ts";

/** Returns what a role calls a server's tool. Characters that a model's API refuses in a name become "_". */
export function nameTool(server: string, tool: Listed): string {
  return `${server}_${tool.name.replaceAll(/[^\w-]/g, "_")}`.slice(0, 64);
}

function formatBlock(block: CallToolResult["content"][number]): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `[A link to ${block.name}: ${block.uri}]`;
  if (block.type === "resource" && "text" in block.resource) return block.resource.text;
  const type = block.type === "resource" ? block.resource.mimeType : block.mimeType;
  return `[Left out: ${type ?? "binary"} data, which cannot be shown as text.]`;
}

/** Makes one of a server's tools one of ours. Its effect comes from the config, as a server's hints are not trusted. */
export function adaptTool(name: string, listed: Listed, server: McpServer, { client }: McpConnection): Tool {
  const effects = new Map(Object.entries(server.effects));
  const effect = effects.get(listed.name) ?? effects.get("*") ?? "unsafe";
  return defineTool({
    name,
    description: listed.description ?? listed.title ?? "",
    input: contractFromSchema(listed.inputSchema),
    effect,
    async run(args, { signal }) {
      if (!client.transport) throw new Refusal(`${name} was not called: the connection to its server has been lost.`);
      const request = { name: listed.name, arguments: isRecord(args) ? args : {} };
      const result = await client.callTool(request, { signal, timeout: server.timeout_s * 1000 }).catch((error) => {
        const doubt = effect === "unsafe" ? " It may or may not have taken effect; find out before you repeat it." : "";
        throw new Refusal(`${name} gave no result: ${describeMcpError(error)}.${doubt}`, { cause: error });
      });
      const text = result.content.map(formatBlock).join("\n") || (JSON.stringify(result.structuredContent) ?? "");
      if (result.isError) throw new Refusal(`${name} failed: ${text}`);
      return text;
    },
  });
}
