import { duplexPair, type Duplex } from "node:stream";

/** A connection to a server that exists only in memory. It streams one Chat Completions reply, which makes `calls`. */
export function cannedServer(calls: Readonly<Record<string, object>>): Duplex {
  const tool_calls = Object.entries(calls).map(([name, args], index) => ({
    index,
    id: `call_${index}`,
    function: { name, arguments: JSON.stringify(args) },
  }));
  const event = JSON.stringify({ choices: [{ delta: { tool_calls }, finish_reason: "tool_calls" }] });
  const [near, far] = duplexPair();
  far.once("data", () => far.end(`HTTP/1.1 200 OK\r\n\r\ndata: ${event}\n\ndata: [DONE]\n\n`));
  return near;
}
