import type { ServeOptions } from "@ancalagon/mcp-server";
import { HOST } from "@ancalagon/worker";
import { addText, defineCommand, parseText } from "../define-command.ts";
import { tell } from "../output/terminal.ts";

async function serve(folder: string | undefined, flags: ServeOptions): Promise<void> {
  const { serveTools } = await import("@ancalagon/mcp-server");
  if (process.stdin.isTTY)
    tell("This command is for another agent to start, as an MCP server over stdio. Ctrl-C ends it.");
  await serveTools(HOST, { ...flags, folder });
}

export const mcpCommand = defineCommand("mcp", "serve the read-only tools to your own coding agent", "path/to/code")
  .argument(
    "[folder]",
    "a folder, or a file such as a jar (default: the current folder). No config in it is read",
    parseText,
  )
  .option("--exclude <glob>", "hide these paths too; may be repeated", addText)
  .option("--encoding <name>", "how the files are encoded (default: utf-8)", parseText)
  .option("--config <file>", "take read roots, exclude, encoding, line rules and views from this config", parseText)
  .action(serve);
