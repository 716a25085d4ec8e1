import { setTimeout } from "node:timers/promises";
import { toOneLine } from "@ancalagon/contracts";
import { errorMessage, type PurePath } from "@ancalagon/fs";
import {
  Client,
  ProtocolError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { fetchPatiently } from "./fetch.ts";
import type { McpServer } from "./settings.ts";

/** A server that has answered, with the tools that it has. */
export interface McpConnection {
  readonly client: Client;
  readonly tools: readonly Tool[];
  /** Says what is known of why a program has ended, to follow an error's message. */
  describeEnd(): string;
  close(): Promise<void>;
}

const END_SESSION_MS = 2000;

/** Where programs start, and where the variables that a server's table names are found. */
export interface ServerEnvironment {
  readonly cwd: PurePath;
  readonly env: Readonly<Record<string, string | undefined>>;
}

function createTransport(server: McpServer, { cwd, env }: ServerEnvironment) {
  function readVariable(name: string): string {
    if (!env[name]) throw new Error(`the variable ${name} is not set`);
    return env[name];
  }
  const [command, ...args] = [server.command ?? []].flat();
  if (command !== undefined && server.url === undefined) {
    const passed = Object.fromEntries(server.pass_env.map((name) => [name, readVariable(name)]));
    const program = { command, args: args.concat(server.args ?? []), env: { ...server.env, ...passed } };
    return new StdioClientTransport({ ...program, cwd: cwd.text, stderr: "pipe" });
  }
  if (command !== undefined || server.url === undefined) throw new Error("it needs either command or url, not both");
  const headers = Object.entries(server.headers_env).map(([header, name]) => [header, readVariable(name)] as const);
  // A redirect would carry the headers to an address that the config does not name.
  const requestInit = { headers: Object.fromEntries(headers), redirect: "error" } as const;
  return new StreamableHTTPClientTransport(new URL(server.url), { requestInit, fetch: fetchPatiently });
}

/** Returns an error's message with that of its cause, because fetch itself says only "fetch failed". */
export function describeMcpError(error: unknown): string {
  return errorMessage(error) + (error instanceof Error && error.cause ? ` (${errorMessage(error.cause)})` : "");
}

/** A failure carries the end of what the server printed. */
async function shakeHands(
  server: McpServer,
  environment: ServerEnvironment,
  mode: "legacy" | "auto",
): Promise<McpConnection> {
  const transport = createTransport(server, environment);
  let printed = "";
  if (transport instanceof StdioClientTransport) {
    transport.stderr?.on("data", (chunk: Buffer) => (printed = (printed + chunk.toString()).slice(-1000)));
  }
  const client = new Client({ name: "ancalagon", version: "0.1.0" }, { versionNegotiation: { mode } });
  let fault = "";
  // oxlint-disable-next-line unicorn/prefer-add-event-listener -- The client has only this property.
  client.onerror = (error) => (fault = /size/i.test(error.message) ? ` (${error.message})` : fault);
  const describeEnd = () => fault + (printed && `. It printed: ${toOneLine(printed, 1000)}`);

  async function close(): Promise<void> {
    if (transport instanceof StreamableHTTPClientTransport) {
      // A server that is gone or silent has no session left to end, so its failure or silence is passed over.
      const patience = setTimeout(END_SESSION_MS, undefined, { ref: false });
      await Promise.race([Promise.allSettled([transport.terminateSession()]), patience]);
    }
    await client.close();
  }

  try {
    const options = { timeout: server.timeout_s * 1000 };
    await client.connect(transport, options);
    return { client, tools: (await client.listTools(undefined, options)).tools, describeEnd, close };
  } catch (error) {
    await close();
    throw new Error(describeMcpError(error) + describeEnd(), {
      cause: error,
    });
  }
}

/**
 * Starts or reaches a server and lists its tools. Asking a program for its revision means starting it twice, so that is done
 * only if it turns down the older handshake, as one does that speaks only the revision of 2026-07-28.
 */
export function connect(server: McpServer, environment: ServerEnvironment): Promise<McpConnection> {
  return shakeHands(server, environment, "legacy").catch((error: unknown) => {
    const cause = error instanceof Error ? error.cause : undefined;
    if (!(cause instanceof ProtocolError || (cause instanceof SdkHttpError && cause.status < 500))) throw error;
    // If this fails too, the server's own first answer says more.
    return shakeHands(server, environment, "auto").catch(() => Promise.reject(error));
  });
}
