import { scriptedServer } from "@ancalagon/testing";
import { onTestFinished } from "vitest";
import { serverModel } from "../src/index.ts";

export const NOW = Date.UTC(2026, 0, 1);
export const READ = {
  name: "read",
  description: "Reads a file.",
  parameters: { type: "object", properties: { p: { type: "string" } } },
};
export const GOAL = { role: "user", text: "Look." };

/** A model at `base_url` whose waits pass at once, and are kept. */
export function modelAt(base_url, settings = {}, env = {}) {
  const waits = [];
  const notices = [];
  const clock = { now: () => NOW, sleep: async (ms) => void waits.push(ms) };
  const model = serverModel({ name: "m", base_url, ...settings }, { env, clock });
  const ask = (request = {}) =>
    model.complete({
      task: "root",
      turn: 1,
      system: "Be exact.",
      messages: [GOAL],
      tools: [READ],
      signal: new AbortController().signal,
      notify: (text) => notices.push(text),
      ...request,
    });
  return { model, ask, waits, notices };
}

/** A server that gives `answers` one a request, and the last for ever after, with a model that talks to it. */
export async function rig(answers, settings = {}, env = {}) {
  const server = await scriptedServer((request) => {
    const answer = answers[Math.min(server.requests.length, answers.length) - 1];
    return typeof answer === "function" ? answer(request) : answer;
  });
  onTestFinished(() => server.close());
  return { ...modelAt(server.url, settings, env), url: server.url, requests: server.requests };
}

/** A 200 with this text as its body. */
export function raw(text, type = "text/event-stream") {
  return { write: (response) => response.writeHead(200, { "content-type": type }).end(text) };
}

export const json = (body) => raw(JSON.stringify(body), "application/json");
export const frames = (...events) =>
  events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`).join("");
export const sse = (...events) => raw(frames(...events));
export const delta = (fields, finish_reason = null) => ({ choices: [{ index: 0, delta: fields, finish_reason }] });

/** The conversation after `reply`, as read back from disk, with a result for each of its calls. */
export function after(reply, before = [GOAL]) {
  const results = reply.blocks
    .filter(({ kind }) => kind === "tool_call")
    .map(({ id, name }) => ({
      role: "tool",
      result: { kind: "tool_result", call: id, name, text: "ok", status: "ok" },
    }));
  return JSON.parse(
    JSON.stringify([...before, { role: "assistant", blocks: reply.blocks, opaque: reply.opaque }, ...results]),
  );
}
