export { mcpServers, type McpServers } from "./servers.ts";
