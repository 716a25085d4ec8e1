import { SdkHttpError } from "@modelcontextprotocol/client";
import { connect, type McpConnection, type ServerEnvironment } from "./connect.ts";
import type { McpServer } from "./settings.ts";

/** The way to one server, across its sessions and restarts. */
export interface McpLink {
  /** Returns the connection in use. If there is none, or it is `lost`, a new one is made. */
  open(lost?: McpConnection): Promise<McpConnection>;
  /** Returns true once after each new start, when the server has forgotten what it knew. */
  takeRestart(): boolean;
  close(): Promise<void>;
}

/** Returns whether a server turned a request away, unread, because it no longer knows the session. Some say so with a 400. */
export function hasEndedSession(error: unknown, { client }: McpConnection): boolean {
  if (!(error instanceof SdkHttpError) || client.transport?.sessionId === undefined) return false;
  return error.status === 404 || (error.status === 400 && /session/i.test(error.message));
}

export function createLink(server: McpServer, environment: ServerEnvironment): McpLink {
  let current: Promise<McpConnection> | undefined;
  let hasRestarted = false;
  let isClosed = false;

  async function reconnect(before: Promise<McpConnection>, lost: McpConnection | undefined): Promise<McpConnection> {
    const old = await before.catch(() => undefined);
    if (old?.client.transport && old !== lost) return old;
    await old?.close();
    if (isClosed) throw new Error("it has been closed");
    const connection = await connect(server, environment);
    hasRestarted = true;
    return connection;
  }

  return {
    // Each opening waits for the one before, so that calls which fail together start one new connection.
    open: (lost) => (current = current ? reconnect(current, lost) : connect(server, environment)),
    takeRestart() {
      const isNews = hasRestarted;
      hasRestarted = false;
      return isNews;
    },
    async close() {
      isClosed = true;
      const connection = await current?.catch(() => undefined);
      await connection?.close();
    },
  };
}
