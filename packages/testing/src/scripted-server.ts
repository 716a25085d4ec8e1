import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { toOneLine } from "@ancalagon/contracts";
import { errorMessage } from "@ancalagon/fs";
import { play, toBlocks, type Script, type ScriptedReply } from "./script.ts";
import { writeReply } from "./server-reply.ts";
import { readRequest, type ServerRequest } from "./server-request.ts";

/** A step that writes the HTTP response itself. */
export interface RawResponse {
  readonly write: (response: ServerResponse) => void;
}

/** What a step of the scripted server may give. */
export type ServerAnswer = ScriptedReply | RawResponse;

/** A model server on this machine that follows a script and keeps what it was asked. */
export interface ScriptedServer extends AsyncDisposable {
  /** The address to give as `base_url`. */
  readonly url: string;
  readonly requests: readonly ServerRequest[];
  close(): Promise<void>;
}

/** A step that answers with an HTTP status. A `body` that is not a string is sent as JSON. */
export function httpError(
  status: number,
  body: unknown = { error: { message: `Scripted error ${status}` } },
  headers: Readonly<Record<string, string>> = {},
): RawResponse {
  const [type, content] = typeof body === "string" ? ["text/plain", body] : ["application/json", JSON.stringify(body)];
  return { write: (response) => response.writeHead(status, { "content-type": type, ...headers }).end(content) };
}

function scriptFault(message: string): RawResponse {
  return httpError(400, { error: { message } });
}

async function respond(script: Script<ServerRequest, ServerAnswer>, request: ServerRequest): Promise<RawResponse> {
  const { turn, messages } = request;
  const goal = messages.find(({ role }) => role === "user")?.text ?? "";
  const pickKey = (keys: readonly string[]) =>
    keys.toSorted((a, b) => b.length - a.length).find((key) => goal.includes(key));
  const answer = await play(script, request, { turn, pickKey });
  if (answer === undefined) return scriptFault(`The script has no step ${turn} for the goal "${toOneLine(goal, 80)}".`);
  if (typeof answer === "object" && "write" in answer) return answer;
  const reply = writeReply(toBlocks(answer, turn), request);
  return { write: (response) => response.writeHead(200, { "content-type": reply.type }).end(reply.text) };
}

/**
 * Serves Chat Completions, Responses and Messages, streamed or not. A record's steps are those of the longest key that occurs in
 * the first user message. The step is chosen by the replies so far, so a retried request gets the same one.
 */
export async function scriptedServer(script: Script<ServerRequest, ServerAnswer>): Promise<ScriptedServer> {
  const requests: ServerRequest[] = [];
  const serve = async (incoming: IncomingMessage) => {
    const request = readRequest(incoming.url ?? "", incoming.headers, await text(incoming));
    requests.push(request);
    return respond(script, request);
  };
  const server = createServer((incoming, response) => {
    void serve(incoming)
      .catch((error: unknown) => scriptFault(`The script threw: ${errorMessage(error)}`))
      .then(({ write }) => write(response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (address === null || typeof address === "string") throw new Error("The scripted server has no port.");

  const closed = new Promise((resolve) => server.once("close", resolve));
  const close = async () => {
    server.close().closeAllConnections();
    await closed;
  };
  return { url: `http://127.0.0.1:${address.port}/v1`, requests, close, [Symbol.asyncDispose]: close };
}
