import { gist } from "@ancalagon/contracts";
import { messageOf, type PurePath } from "@ancalagon/fs";
import { Client, StreamableHTTPClientTransport, type Tool } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { McpServer } from "./settings.ts";

/** A server that has answered, with the tools that it has. */
export interface Connection {
  readonly client: Client;
  readonly tools: readonly Tool[];
  close(): Promise<void>;
}

const FAREWELL_MS = 2000;

/** Where programs start, and where the variables that a server's table names are found. */
export interface ServerEnvironment {
  readonly cwd: PurePath;
  readonly env: Readonly<Record<string, string | undefined>>;
}

function variable({ env }: ServerEnvironment, name: string): string {
  const value = env[name];
  if (value) return value;
  throw new Error(`the variable ${name} is not set`);
}

function transportFor(
  server: McpServer,
  here: ServerEnvironment,
): StdioClientTransport | StreamableHTTPClientTransport {
  const [command, ...args] = [server.command ?? []].flat();
  if (command !== undefined && server.url === undefined) {
    const env = { ...server.env, ...Object.fromEntries(server.pass_env.map((name) => [name, variable(here, name)])) };
    return new StdioClientTransport({
      command,
      args: args.concat(server.args ?? []),
      env,
      cwd: here.cwd.text,
      stderr: "pipe",
    });
  }
  if (command !== undefined || server.url === undefined) throw new Error("it needs either command or url, not both");
  const headers = Object.entries(server.headers_env).map(([header, name]) => [header, variable(here, name)] as const);
  // A redirect would carry the headers to an address that the config does not name.
  const requestInit = { headers: Object.fromEntries(headers), redirect: "error" } as const;
  return new StreamableHTTPClientTransport(new URL(server.url), { requestInit });
}

/** An error's words, with those of its cause: fetch says only "fetch failed". */
export function reasonOf(error: unknown): string {
  return messageOf(error) + (error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : "");
}

/** Starts or reaches a server and lists its tools. A failure carries the end of what the server printed. */
export async function connect(server: McpServer, here: ServerEnvironment): Promise<Connection> {
  const transport = transportFor(server, here);
  let printed = "";
  if (transport instanceof StdioClientTransport) {
    transport.stderr?.on("data", (chunk: Buffer) => (printed = (printed + chunk.toString()).slice(-1000)));
  }
  const client = new Client({ name: "ancalagon", version: "0.1.0" });

  async function close(): Promise<void> {
    if (transport instanceof StreamableHTTPClientTransport) {
      // A courtesy: a server that is gone or silent has no session left to end.
      const patience = new Promise((resolve) => setTimeout(resolve, FAREWELL_MS).unref());
      await Promise.race([Promise.allSettled([transport.terminateSession()]), patience]);
    }
    await client.close();
  }

  try {
    const options = { timeout: server.timeout_s * 1000 };
    await client.connect(transport, options);
    return { client, tools: (await client.listTools(undefined, options)).tools, close };
  } catch (error) {
    await close();
    throw new Error(reasonOf(error) + (printed && `. It printed: ${gist(printed, 1000)}`), { cause: error });
  }
}
